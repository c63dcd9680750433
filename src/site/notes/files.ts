// The entry of the bundle that src/site/notes/bundle.ts compiles with the team's notes.
import type { Note } from '../../archive/notes/note.ts';
import type { Target } from './references.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import { renderPage } from '../render/render-page.ts';

export interface NoteInput {
  slug: string;
  /** By address, as the note wrote it. */
  targets: Map<string, Target>;
  /** How many have been drawn, so that each has ids of its own. */
  embeds: number;
}

export const renderNote = (site: Site, { slug, url }: Note, targets: NoteInput['targets']): Promise<string> =>
  renderPage(url, { site, note: { slug, targets, embeds: 0 } });

export const renderNoteIndex = (site: Site, notes: Note[]): Promise<string> =>
  renderPage('notes/', { site, notes });
