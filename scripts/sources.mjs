// Whether lib/ was compiled from the source as it is now. Quick, because every command in a checkout asks.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const LIB = join(ROOT, 'lib');
export const STAMP_FILE = join(LIB, '.stamp');

/** @returns {string[]} */
export function sourceFiles() {
  const inFolders = ['src', 'plugins', 'public', 'demo/notes']
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const others = [
    'astro.config.mjs',
    'package.json',
    'package-lock.json',
    'scripts/cache-keys.ts',
    'scripts/compile.ts',
    'scripts/words-by-importer.ts',
  ];
  return [...inFolders, ...others.map((file) => join(ROOT, file))].sort();
}

/** @returns {string} */
export function sourceStamp() {
  const stamps = sourceFiles().map((file) => `${file}:${statSync(file).mtimeMs}`);
  return createHash('sha256').update(stamps.join()).digest('hex');
}

/** An installed package has no lock file, and came compiled. @returns {boolean} */
export function isCompiled() {
  if (!existsSync(join(ROOT, 'package-lock.json'))) return true;
  return existsSync(STAMP_FILE) && readFileSync(STAMP_FILE, 'utf8') === sourceStamp();
}
