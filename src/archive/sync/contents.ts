// What a person should see of a session before it leaves the machine.
import { join } from 'node:path';
import { MASK_PATTERN } from '../../model/mask.ts';
import { readText } from '../../system/files.ts';
import { mediaPath } from '../store/layout.ts';
import type { Unshared } from './outgoing.ts';

/** The kind of each mask in the files that would leave, and the paths of the session's images. */
export const contentsOf = (
  storeDir: string,
  { files, family }: Unshared,
): { masks: string[]; images: string[] } => ({
  masks: files.flatMap((file) =>
    Array.from(readText(join(storeDir, file)).matchAll(MASK_PATTERN), ([, kind]) => kind!),
  ),
  images: [...new Set(family?.members.flatMap(({ media }) => media))].map((name) =>
    mediaPath(storeDir, name),
  ),
});
