// From what `join` was given to a store in a clone on this machine.
import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { keyOf, makeFolder, rename } from '../../system/files.ts';
import { parseRemote, trimRemote, withHost, withoutCredentials } from '../projects/remote.ts';
import { findStore, nearestStore, storeIn } from '../workspace/find-archive.ts';
import { dataFolder } from '../workspace/user-folders.ts';
import type { Clone } from './clone.ts';
import { fieldsOf, gitAnswer, NEVER_ASK, tryGit } from './git.ts';
import type { Remote } from './remote.ts';

/** The same folder for every spelling of one repository's address. */
function cloneFolderFor(url: string): string {
  const remote = parseRemote(url);
  const name = remote?.path.at(-1)?.replace(/[^\w.-]/g, '-') ?? 'archive';
  return join(
    dataFolder(),
    'archives',
    `${name}-${keyOf(remote ? withHost(remote) : trimRemote(url)).slice(0, 6)}`,
  );
}

async function cloneOnce(url: string, canAsk: boolean): Promise<string> {
  const folder = cloneFolderFor(url);
  if (existsSync(folder)) {
    await tryGit(folder, ['remote', 'set-url', '--', 'origin', url]);
    return folder;
  }
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  makeFolder(dirname(folder));
  const args = ['clone', '--quiet', '--origin', 'origin', '--', url, unfinished];
  const { ok, stderr } = await tryGit(dirname(folder), args, { env: canAsk ? {} : NEVER_ASK });
  if (!ok)
    throw new UserError(
      `Could not clone ${withoutCredentials(url)}. Check the address and git's credentials.\n${stderr}`,
    );
  rename(unfinished, folder);
  return folder;
}

/** A folder with a working tree is adopted as it is. A URL or a bare repository is cloned. */
export async function storeToJoin(typed: string, asPath: string, canAsk: boolean): Promise<string> {
  if (!existsSync(asPath)) {
    if (!typed.includes(':'))
      throw new UserError(`${asPath} does not exist. Name the archive's git URL, or its folder.`);
    return storeIn(await cloneOnce(typed, canAsk));
  }
  const isBare = (await gitAnswer(asPath, ['rev-parse', '--is-bare-repository'])) === 'true';
  return isBare ? storeIn(await cloneOnce(asPath, canAsk)) : findStore(asPath);
}

/** A slip such as `join .` in a code checkout must not push sessions to that project. A new repository may be joined. */
export async function refuseOtherRepository(clone: Clone, storeDir: string): Promise<void> {
  if (nearestStore(dirname(storeDir)) === storeDir) return;
  const folders = fieldsOf((await clone.ask(['ls-tree', '-d', '-z', '--name-only', 'HEAD'])) ?? '');
  if (folders.some((folder) => !folder.startsWith('.') && `${folder}/` !== clone.prefix))
    throw new UserError(
      `${clone.root} is no archive, and holds other work. To keep sessions in it all the same, run \`sessionbook init\` there.`,
    );
}

/** The branch to share on. A clone that has no commit yet is put on it. */
export async function followMainBranch(clone: Clone, remote: Remote | undefined): Promise<string> {
  const branch = (await remote?.mainBranch()) ?? (await clone.currentBranch()) ?? 'main';
  if (remote && !(await clone.commitAt('HEAD'))) {
    await clone.git(['symbolic-ref', 'HEAD', `refs/heads/${branch}`]);
    await clone.git(['config', `branch.${branch}.remote`, remote.name]);
    await clone.git(['config', `branch.${branch}.merge`, `refs/heads/${branch}`]);
  }
  return branch;
}
