import { closeSync, existsSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { mediaName } from '../../ingest/readers/media.ts';
import { namesIn } from '../../system/files.ts';
import { mediaPath } from './layout.ts';

/** False for a missing or empty file and for a Git LFS pointer. One that somebody blurred is still an image. */
export function hasImage(storeDir: string, name: string): boolean {
  const path = mediaPath(storeDir, name);
  if (!existsSync(path)) return false;
  const [descriptor, head] = [openSync(path, 'r'), Buffer.alloc(12)];
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  return mediaName(head) !== undefined;
}

export const listImages = (storeDir: string): string[] =>
  namesIn(join(storeDir, 'media')).filter((name) => /^[0-9a-f]{64}\.\w+$/.test(name));

/** Deletes those of the named images that none of `sessions` shows. */
export function deleteUnused(storeDir: string, names: string[], sessions: { media: string[] }[]): void {
  const used = new Set(sessions.flatMap(({ media }) => media));
  for (const name of names) if (!used.has(name)) rmSync(mediaPath(storeDir, name), { force: true });
}
