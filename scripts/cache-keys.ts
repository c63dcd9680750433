// Keys each costly cache by the code that fills it, so that a change elsewhere leaves it valid.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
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
  search: ['search-index/update.ts', 'search-index/bundle.ts', 'search-index/write-level.ts'],
};

function versionOf(name: string): string {
  const text = readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8');
  return `${name}@${(JSON.parse(text) as { version: string }).version}`;
}

/** All that the modules can run, without comments and unused exports, and the files and packages that it came from. */
export async function codeOf(modules: string[]): Promise<{ key: string; sources: string[] }> {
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
  const code = outputFiles.map(({ text }) => text).join();
  // By name, because the metafile does not know of a package that is loaded with `createRequire`.
  const packages = Object.keys(manifest.dependencies).filter((name) => code.includes(`"${name}`));
  const files = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  return { key: keyOf(code, packages.map(versionOf)), sources: [...files, ...packages] };
}

export async function keysOfCaches(): Promise<Record<string, string>> {
  const caches = Object.entries(FILLED_BY);
  return Object.fromEntries(
    await Promise.all(caches.map(async ([name, modules]) => [name, (await codeOf(modules)).key])),
  );
}
