// Where things lie in an encrypted site, for the build and for browsers.
import type { Cipher } from './cipher.ts';

export const LOCK_FILE = 'lock.json';
export const DATA_FOLDER = 'data';

/** The program's own files that a browser needs before it has the key. Each is compiled from browser/. */
export const PUBLIC_FILES = {
  door: 'unlock.js',
  styles: 'unlock.css',
  tab: 'unlocked.js',
  worker: 'unlock-worker.js',
};

/** What turns a passphrase into the key, and tells whether it is the right one. */
export interface Lock {
  format: number;
  salt: string;
  check: string;
}

export const FORMAT = 1;

export const fits = (cipher: Cipher, { check }: Lock): boolean => cipher.disguise('check') === check;

/** Where the host has the file or folder `path`. Files keep an extension, as some hosts take the rest for folders. */
export function storedPath(cipher: Cipher, path: string): string {
  const names = path.split('/');
  const disguised = names.map(
    (name, depth) =>
      cipher.disguise('path', names.slice(0, depth + 1).join('/')) + (name.includes('.') ? '.bin' : ''),
  );
  return [DATA_FOLDER, ...disguised].join('/');
}

/** Pages that every site has, so that their addresses tell nothing. */
export const COMMON_PAGES = ['', 'all/', 'files/', 'insights/', 'notes/', 'projects/', 'search/'];

/**
 * The host must not have a folder with a note's or a project's name, so their pages borrow an address that it
 * does have: `notes/-/?page=NAME`. It is as deep as the page's own, which keeps relative links right.
 */
export const BORROWED_PAGES = ['notes/-/', 'projects/-/'];
export const PAGE_PARAMETER = 'page';
