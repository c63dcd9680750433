import { spawnSync, type SpawnSyncReturns } from 'node:child_process';

/** In a git hook, these point at another repository. */
export const OTHER_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
};

const LONGEST_OUTPUT = 2 ** 28;

export const spawnGit = (folder: string, args: string[]): SpawnSyncReturns<string> =>
  spawnSync('git', ['-C', folder, ...args], {
    env: { ...process.env, ...OTHER_REPOSITORY },
    encoding: 'utf8',
    maxBuffer: LONGEST_OUTPUT,
  });

/** No lines without git, or where it refuses the repository. */
export function askGit(folder: string, ...args: string[]): string[] {
  const { status, stdout } = spawnGit(folder, args);
  return status === 0 ? stdout.trim().split(/\r?\n/) : [];
}
