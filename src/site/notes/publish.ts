// The notes' part of a site.
import type { Archive } from '../../archive/catalog/archive.ts';
import type { Family } from '../../archive/catalog/catalog.ts';
import { loadFamily } from '../../archive/catalog/load.ts';
import { keyOf } from '../../system/files.ts';
import type { SessionTree } from '../../model/session.ts';
import type { Note } from '../../archive/notes/note.ts';
import { noteError } from '../../archive/notes/note.ts';
import { locate, type Target, targetOf } from './references.ts';
import { throwComponentFailure } from '../../ui/components/registry.ts';
import type { Site } from '../../ui/frame/site-context.ts';
import type * as NoteFiles from './files.ts';
import { program } from '../../system/program.ts';
import { rulesKey } from '../../archive/workspace/workspace.ts';
import { contentKeys } from '../../archive/catalog/digests.ts';
import { notesBundle } from './bundle.ts';
import type { Publication } from '../publish/publication.ts';
import { loadRenderer } from '../render/renderer.ts';
import { stageFile } from '../../archive/leak-gate.ts';

export interface NotesUnderWay extends Disposable {
  /** Stages the pages that have changed. */
  finish(): Promise<void>;
}

const INDEX_PAGE = 'notes/index.html';
const pageOf = ({ slug }: Note): string => `notes/${slug}/index.html`;

/** The notes whose pages must be written again, each with what its addresses point at, unless that is gone. */
function staleNotes(
  archive: Archive,
  notes: Note[],
  publication: Publication,
  key: string,
): Map<Note, Map<string, Target>> {
  const contentKey = contentKeys(archive.workspace);
  const trees = new Map<Family, SessionTree>();
  const treeOf = (family: Family): SessionTree =>
    trees.get(family) ??
    (trees.set(family, loadFamily(archive.workspace, family)).get(family) as SessionTree);
  const stale = new Map<Note, Map<string, Target>>();
  for (const note of notes) {
    const located = note.references.flatMap((reference) => locate(archive, note, reference) ?? []);
    const noteKey = keyOf(
      key,
      note.data,
      note.body,
      located.map(({ family }) => contentKey(family)),
    );
    if (!publication.needs([pageOf(note)], noteKey)) continue;
    const targets = new Map<string, Target>();
    for (const each of located) {
      const target = targetOf(archive, note, each, treeOf(each.family));
      if (target) targets.set(each.address, target);
    }
    stale.set(note, targets);
  }
  return stale;
}

/** For one note or more. Checks every reference at once, then compiles in another process while the rest of the site is written. */
export function startNotes(
  archive: Archive,
  site: Site,
  notes: Note[],
  publication: Publication,
): NotesUnderWay {
  const { workspace } = archive;
  const key = keyOf(program().id, site, rulesKey(workspace));
  const stale = staleNotes(archive, notes, publication, key);
  const indexKey = keyOf(
    key,
    notes.map(({ slug, data, text }) => [slug, data, text]),
  );
  const needsIndex = publication.needs([INDEX_PAGE], indexKey);
  const abort = new AbortController();
  const compiling = needsIndex || stale.size > 0 ? notesBundle(workspace, notes, abort.signal) : undefined;
  // Avoids an unhandled rejection; `finish` throws the error.
  compiling?.catch(() => {});

  return {
    async finish(): Promise<void> {
      if (!compiling) return;
      const { renderNote, renderNoteIndex } = await loadRenderer<typeof NoteFiles>(await compiling);
      const stage = (path: string, content: string): void =>
        stageFile(workspace, publication.stagingDir, { path, content });
      for (const [note, targets] of stale) {
        const content = await renderNote(site, note, targets).catch(() => {
          throwComponentFailure();
          throw noteError(
            note.file,
            undefined,
            'Code in this note failed. To show `{` as text, put it in backticks or write `\\{`.',
          );
        });
        stage(pageOf(note), content);
      }
      if (needsIndex) stage(INDEX_PAGE, await renderNoteIndex(site, notes));
    },
    [Symbol.dispose]: () => abort.abort(),
  };
}
