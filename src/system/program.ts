// Where the compiled program keeps its parts. Every compiled module lies directly in lib/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Program {
  version: string;
  /** A hash of all the source. */
  id: string;
  /** For each cache that is costly to fill, a hash of only the code that fills it. */
  cacheKeys: Record<string, string>;
  /** For each entry in src/site/entries, such as `session.js`, its file in lib/assets. */
  assets: Record<string, string>;
}

/** Tests run this module from src/system/. */
const isSource = import.meta.filename.endsWith('.ts');

export const LIB_DIR = isSource ? join(import.meta.dirname, '../../lib') : import.meta.dirname;
export const PACKAGE_DIR = join(LIB_DIR, '..');

let loaded: Program | undefined;

export const program = (): Program =>
  (loaded ??= JSON.parse(readFileSync(join(LIB_DIR, 'program.json'), 'utf8')) as Program);

/** Changes with the code that fills the cache of that name. One that is kept in parts is named `cache-part`. */
export const codeKey = (cache: string): string => program().cacheKeys[cache.split('-')[0]!] ?? program().id;
