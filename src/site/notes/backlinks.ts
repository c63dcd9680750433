// From a session to the notes that point at it.
import type { Archive } from '../../archive/catalog/archive.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import type { Note } from '../../archive/notes/note.ts';
import type { Backlink } from '../../ui/frame/site-context.ts';
import { locate } from './references.ts';

/** A note that quotes a subagent is listed on its page and on that of the session that heads it. */
export function backlinksOf(archive: Archive, notes: Note[]): (family: Family) => Backlink[] {
  const links = notes.flatMap((note) => {
    const located = note.references.flatMap((reference) => locate(archive, note, reference) ?? []);
    const familyOf = new Map(
      located.flatMap(({ family, session }) => [
        [family.id, family],
        [session, family],
      ]),
    );
    return [...familyOf].map(([session, family]) => ({
      family,
      link: { session, title: note.title, url: note.url },
    }));
  });
  const byFamily = Map.groupBy(links, ({ family }) => family);
  return (family) => byFamily.get(family)?.map(({ link }) => link) ?? [];
}
