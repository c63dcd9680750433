import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Clone } from './clone.ts';
import { asFields } from './git.ts';

/** The tree of `base` with these files of the store as they are now. It leaves the person's index alone. */
export async function treeWith(clone: Clone, base: string | undefined, files: string[]): Promise<string> {
  const index = join(clone.ownFolder, 'index');
  for (const leftOver of [index, `${index}.lock`]) rmSync(leftOver, { force: true });
  const env = { GIT_INDEX_FILE: index };
  const input = asFields(files.map((file) => clone.prefix + file));
  await clone.git(['read-tree', base ?? '--empty'], { env });
  await clone.git(['update-index', '--add', '--remove', '-z', '--stdin'], { env, input });
  return clone.git(['write-tree'], { env });
}
