// A person's work that a move would destroy, although no file differs from what git has.
import type { Clone } from './clone.ts';
import { fieldsOf } from './git.ts';

const foldersOf = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

/** Staged versions of the `changed` paths, and untracked files where a folder will go, or in a folder where a file will. */
export async function hiddenWork(
  clone: Clone,
  from: string | undefined,
  to: string,
  changed: string[],
): Promise<string[]> {
  if (changed.length === 0) return [];
  const [paths, folders] = [new Set(changed), new Set(changed.flatMap(foldersOf))];
  const stagedSince = async (commit: string | undefined): Promise<Set<string>> =>
    new Set(
      fieldsOf(await clone.git(['diff-index', '--cached', '-z', '--name-only', await clone.treeOf(commit)])),
    );
  // A move that was killed has staged what `to` has.
  const staged = paths.intersection(await stagedSince(from)).intersection(await stagedSince(to));
  const untracked = fieldsOf(await clone.git(['ls-files', '-z', '--others', '--exclude-standard']));
  return [
    ...staged,
    ...untracked.filter((path) => folders.has(path) || foldersOf(path).some((each) => paths.has(each))),
  ];
}
