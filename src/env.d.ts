import type { Overview } from './analysis/digest/overview.ts';
import type { Note } from './archive/notes/note.ts';
import type { ArchiveInput, SessionInput, Site } from './ui/frame/site-context.ts';
import type { HeldHtml } from './site/render/held-html.ts';
import type { NoteInput } from './site/notes/files.ts';

declare global {
  namespace App {
    interface Locals {
      site: Site;
      /** The way from this page to the site root, such as `../../`. Links are relative, so any base path works. */
      root: string;
      /** On session pages. */
      session?: SessionInput;
      held?: HeldHtml;
      /** A session's first page adds the body of each further one. */
      parts?: string[];
      /** On such a further page, its body. */
      part?: string;
      /** On archive-wide pages. */
      archive?: ArchiveInput;
      overview?: Overview;
      /** On a note's page. */
      note?: NoteInput;
      /** On the list of notes. */
      notes?: Note[];
    }
  }
}
