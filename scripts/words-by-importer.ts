import { join, relative } from 'node:path';
import type { Plugin } from 'esbuild';
import * as words from '../src/model/words/index.ts';
import { ROOT } from './sources.mjs';

/**
 * esbuild never splits a module between chunks, so one shared module of words would reach every page whole.
 * Each importer gets a copy of its own instead, as plain values, from which the unused areas are dropped.
 */
export const wordsByImporter: Plugin = {
  name: 'words-by-importer',
  setup({ onResolve, onLoad }) {
    const index = join(ROOT, 'src/model/words/index.ts');
    const contents = Object.entries(words)
      .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
      .join('\n');
    onResolve({ filter: /\/index\.ts$/ }, ({ path, resolveDir, importer }) =>
      join(resolveDir, path) === index ? { namespace: 'words', path: relative(ROOT, importer) } : undefined,
    );
    onLoad({ filter: /./, namespace: 'words' }, () => ({ contents }));
  },
};
