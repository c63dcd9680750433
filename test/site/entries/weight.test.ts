// One careless import can bring a parser, or every word of the interface, into a page's first load.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { LIB_DIR, program } from '../../../src/system/program.ts';

/** The entry and the chunks that it imports at once. */
function scriptsOf(entry: string): string[] {
  const names = new Set([basename(program().assets[entry]!)]);
  const scripts: string[] = [];
  for (const name of names) {
    scripts.push(readFileSync(join(LIB_DIR, 'assets', name), 'utf8'));
    for (const [, imported] of scripts.at(-1)!.matchAll(/(?:from|import)"\.\/([^"]+)"/g))
      names.add(imported!);
  }
  return scripts;
}

it.each([
  ['site.js', 4],
  ['note.js', 6],
  ['rows.js', 11],
  ['session.js', 18],
  ['home.js', 27],
  ['insights.js', 10],
  ['files.js', 26],
  ['search.js', 34],
])('%s loads at most %i KB, gzipped', (entry, kilobytes) => {
  const size = scriptsOf(entry).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(size).toBeLessThan(kilobytes * 1000);
});

it('gives a script only the words of its own areas', () => {
  const script = scriptsOf('home.js').join();
  expect(script).toContain('Newest first');
  expect(script).not.toContain('Copy as Markdown');
});
