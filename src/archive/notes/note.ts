import { UserError } from '../../model/errors.ts';
import type { NoteData } from './schema.ts';

/** Where a note points at a session, as in `<Turn at="963ed837#t3" />`. */
export interface Reference {
  component: 'Turn' | 'ToolCard' | 'SessionLink';
  address: string;
  line: number;
}

/** One MDX file of the notes folder. Plain data. */
export interface Note {
  slug: string;
  title: string;
  /** From the site root. */
  url: string;
  /** Its words without markup, a line for each block. What it embeds is not in them. */
  text: string;
  /** As written. */
  source: string;
  file: string;
  data: NoteData;
  /** The MDX to compile: no front matter or title, and with images, links and code in the site's forms. */
  body: string;
  references: Reference[];
  /** Each with its path in the site. */
  images: { path: string; source: string }[];
}

export const noteError = (file: string, line: number | undefined, message: string): UserError =>
  new UserError(`${file}${line ? `, line ${line}` : ''}: ${message}`);
