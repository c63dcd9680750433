import type { StoreReader } from './archive/catalog/reader.ts';
import type { Note } from './archive/notes/note.ts';
import type { Site } from './ui/frame/site-context.ts';
import type { NoteInput } from './site/notes/files.ts';

declare global {
  namespace App {
    interface Locals {
      site: Site;
      /** The way from this page to the site root, such as `../../`. Links are relative, so any base path works. */
      root: string;
      /** What the collections read. Not on the pages of notes. */
      store?: StoreReader;
      /** On a note's page. */
      note?: NoteInput;
      /** On the list of notes. */
      notes?: Note[];
    }
  }
}
