// Keys each costly cache by the code that fills it, so that a change elsewhere leaves it valid.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { keyOf } from '../src/system/files.ts';
import { ROOT } from './sources.mjs';
import { wordsByImporter } from './words-by-importer.ts';

/** For each cache, the modules in src/archive that fill it: the one that opens it, and its tasks. */
export const FILLED_BY: Record<string, string[]> = {
  logs: ['projects/select-logs.ts'],
  survey: ['projects/survey.ts', 'projects/survey-group.ts'],
  imports: ['import/import.ts', 'import/prepare-group.ts'],
  records: ['catalog/records.ts', 'catalog/inspect.ts'],
  digests: ['catalog/digests.ts', 'catalog/members.ts'],
  fingerprints: ['provenance/fingerprints.ts'],
  search: ['search-index/update.ts', 'search-index/bundle.ts'],
};

function versionOf(specifier: string): string {
  const name = /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? '';
  const manifest = readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8');
  return `${name}@${(JSON.parse(manifest) as { version: string }).version}`;
}

/** All that the modules can run, without comments and unused exports, and the files that it came from. */
export async function codeOf(modules: string[]): Promise<{ key: string; files: string[] }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: modules.map((module) => `src/archive/${module}`),
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    // The list of tasks leads to every stage, and the settings that matter to a cache are in its keys as values.
    external: ['./src/archive/threads/tasks.ts', './src/archive/workspace/settings.ts'],
    plugins: [wordsByImporter],
    minifyWhitespace: true,
    outdir: 'unwritten',
    write: false,
    metafile: true,
  });
  const outputs = Object.values(metafile.outputs);
  const imported = outputs.flatMap(({ imports }) => imports.map(({ path }) => path));
  const versions = imported.filter((path) => !/^(?:node:|\.)/.test(path)).map(versionOf);
  return {
    key: keyOf(
      outputFiles.map(({ text }) => text),
      versions,
    ),
    files: outputs.flatMap(({ inputs }) => Object.keys(inputs)),
  };
}

export async function keysOfCaches(): Promise<Record<string, string>> {
  const caches = Object.entries(FILLED_BY);
  return Object.fromEntries(
    await Promise.all(caches.map(async ([name, modules]) => [name, (await codeOf(modules)).key])),
  );
}
