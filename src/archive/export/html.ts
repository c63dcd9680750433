import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { compileComponents } from '../components/compile.ts';
import { loadComponents } from '../components/load.ts';
import { throwComponentFailure } from '../../ui/components/registry.ts';
import { themeFile } from '../workspace/theme.ts';
import { LIB_DIR } from '../../system/program.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { writeHtml } from '../../ui/html-export/write.tsx';
import type { Selection } from '../../analysis/export/select.ts';

export type ReadMedia = (name: string) => Uint8Array | undefined;

/** Needs no built site: each of its files is read from where a build would take it. */
export async function writeHtmlInNode(
  selection: Selection,
  workspace: Workspace,
  readMedia: ReadMedia,
  draft: boolean,
): Promise<string> {
  const { language, accent, replay } = workspace.settings;
  const stylesheet = themeFile(workspace, 'stylesheet');
  await loadComponents(workspace, (await compileComponents(workspace))?.key);
  const html = await writeHtml(selection, {
    draft,
    look: { language, accent, pauseCeiling: replay.pauseCeiling, stylesheet: stylesheet?.path },
    read: async (path) =>
      path.startsWith('media/')
        ? readMedia(basename(path))
        : readFileSync(path === stylesheet?.path ? stylesheet.source : join(LIB_DIR, path)),
  });
  throwComponentFailure();
  return html;
}
