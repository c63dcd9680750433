// People commit notes in the same clone, and their `git add .` must not take along what is only kept.
import { existsSync } from 'node:fs';
import { readText, writeAtomically } from '../../system/files.ts';
import type { Clone } from './clone.ts';
import { kindOf } from './own-files.ts';

const [START, END] = ['# Kept by Sessionbook until sync shares it', '# End of what Sessionbook keeps'];
const BLOCK = new RegExp(`\\n?${START}\\n[^]*${END}\\n?`);

/** Parts go by their folder, because the archive's .gitignore lets them in by name. */
const patternFor = (path: string): string =>
  `/${path.replace(/(?<=\.parts\/)[^/]+$/, '').replace(/[\\*?[ ]/g, '\\$&')}`;

/** Makes this clone ignore these files of the store, in place of those that were named before. */
export function ignoreOnly(clone: Clone, files: string[]): void {
  const before = existsSync(clone.excludeFile) ? readText(clone.excludeFile) : '';
  const patterns = new Set(files.map((file) => patternFor(clone.prefix + file)));
  const block = patterns.size > 0 ? `\n${[START, ...patterns, END].join('\n')}\n` : '';
  const text =
    before.replace(BLOCK, (old, at: number) => (at + old.length < before.length ? '\n' : '')) + block;
  if (text !== before) writeAtomically(clone.excludeFile, text);
}

/** The files about sessions that git does not track. */
export async function untrackedFiles(clone: Clone): Promise<string[]> {
  const files = await clone.storeFiles(['ls-files', '-z', '--others']);
  return files.filter((file) => ![undefined, 'format', 'allowed'].includes(kindOf(file)));
}
