// The setting `components` into scripts in the cache, each named by its content.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { hashOf, readText, writeAtomically } from '../../system/files.ts';
import { refuseLeak } from '../leak-gate.ts';
import { keepCacheOutOfGit } from '../workspace/cache.ts';
import type { StaticFile } from '../workspace/theme.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { bundleComponents } from './bundle.ts';
import { partsOf } from './settings.ts';

export interface CompiledComponents {
  /** Names the module that draws them in Node. */
  key: string;
  /** For rows and cards, which browsers draw too. */
  script?: StaticFile;
}

export const moduleFile = ({ cacheDir }: Workspace, key: string): string =>
  join(cacheDir, 'components', `${key}.mjs`);

function keep(workspace: Workspace, code: string): string {
  const key = hashOf(code);
  keepCacheOutOfGit(workspace);
  if (!existsSync(moduleFile(workspace, key))) writeAtomically(moduleFile(workspace, key), code);
  return key;
}

export async function compileComponents(workspace: Workspace): Promise<CompiledComponents | undefined> {
  const parts = [...partsOf(workspace.settings.components)];
  if (parts.length === 0) return undefined;
  for (const [part, file] of parts) {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new UserError(
        `The component ${file} does not exist. Correct \`components.${part}\` in ${workspace.settingsFile}.`,
      );
  }
  const sources = new Set<string>();
  const code = await bundleComponents(parts, 'node', sources);
  const redactor = redactorOf(workspace);
  for (const source of sources) refuseLeak(redactor.findLeakInSource(readText(source)), source);
  const key = keep(workspace, code);

  const inBrowser = parts.filter(([part]) => part !== 'header' && part !== 'footer');
  if (inBrowser.length === 0) return { key };
  const script = await bundleComponents(inBrowser, 'browser');
  // Masking would break code, so what a package or the compiler put together is refused too.
  refuseLeak(redactor.findLeak(script), 'The script compiled from `components`');
  const name = keep(workspace, script);
  return { key, script: { path: `theme/components-${name}.js`, source: moduleFile(workspace, name) } };
}

/** The files to watch: those that the settings name, and what they import. */
export async function componentSources({ settings }: Workspace): Promise<string[]> {
  const parts = partsOf(settings.components);
  const sources = new Set(parts.values());
  // The build reports what is wrong with them.
  if (parts.size > 0) await bundleComponents([...parts], 'node', sources).catch(() => {});
  return [...sources];
}
