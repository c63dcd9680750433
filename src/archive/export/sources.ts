// What Node exports from: a session in the store, or a log that never enters it.
import { readFileSync } from 'node:fs';
import { type Archive, loadSession } from '../catalog/archive.ts';
import { loadJournal } from '../catalog/load.ts';
import type { SessionTree } from '../../model/session.ts';
import { mediaPath } from '../store/layout.ts';
import { hasImage } from '../store/media.ts';
import { program } from '../../system/program.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Exportable } from '../../analysis/export/export.ts';
import type { ReadMedia } from './html.ts';

/** A `draft` is for its size alone, and skips the slow highlighting. */
export function exportable(
  workspace: Workspace,
  tree: SessionTree,
  readMedia: ReadMedia,
  draft: boolean = false,
): Exportable {
  return {
    tree,
    version: program().version,
    journalOf: (whole) => loadJournal(workspace, whole),
    writeHtml: async (selection) =>
      (await import('./html.ts')).writeHtmlInNode(selection, workspace, readMedia, draft),
  };
}

export function storedSource(archive: Archive, reference: string): Exportable {
  const source = exportable(archive.workspace, loadSession(archive, reference), (name) => {
    const { storeDir } = archive.workspace;
    return hasImage(storeDir, name) ? readFileSync(mediaPath(storeDir, name)) : undefined;
  });
  return { ...source, siteUrl: archive.workspace.settings.url };
}
