// The git repository that holds a joined archive.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../model/errors.ts';
import { namesIn, writeAtomically } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import { fieldsOf, gitAnswer, git, type GitOptions, textOf, tryGit } from './git.ts';

const UNFINISHED_WORK = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];
/** A lock that appeared this soon after a killed sync's last command began is that command's. */
const COMMAND_LASTS_MS = 60_000;
/** Git itself may have outlived the sync. */
const ORPHAN_ENDS_MS = 2000;

export class Clone {
  readonly root: string;
  /** The store's path in the repository, ending in a slash. */
  readonly prefix: string;
  /** For what sync remembers. Unlike the cache it is not to be deleted, and git never commits it. */
  readonly ownFolder: string;
  /** What git ignores in this clone alone. */
  readonly excludeFile: string;
  readonly #gitDir: string;
  readonly #commonDir: string;

  private constructor(storeDir: string, [root = '', gitDir = '', commonDir = '']: string[]) {
    this.root = root;
    this.prefix = `${relative(root, realPath(storeDir)).replaceAll(sep, '/')}/`;
    this.ownFolder = join(gitDir, 'sessionbook');
    this.excludeFile = join(commonDir, 'info', 'exclude');
    this.#gitDir = gitDir;
    this.#commonDir = commonDir;
  }

  static async of(storeDir: string): Promise<Clone> {
    const folder = dirname(storeDir);
    if (!existsSync(folder))
      throw new UserError(
        `The archive's clone ${folder} is gone. Run \`sessionbook leave\`, and join it again.`,
      );
    const question = [
      'rev-parse',
      '--path-format=absolute',
      '--show-toplevel',
      '--git-dir',
      '--git-common-dir',
    ];
    const answer = await gitAnswer(folder, question);
    if (!answer)
      throw new UserError(
        `${folder} is in no git repository. Run \`git init\` there, or name the archive's URL.`,
      );
    return new Clone(storeDir, answer.split('\n'));
  }

  git(args: string[], options?: GitOptions): Promise<string> {
    return git(this.root, args, options);
  }

  ask(args: string[], options?: GitOptions): Promise<string | undefined> {
    return gitAnswer(this.root, args, options);
  }

  commitAt(name: string): Promise<string | undefined> {
    return this.ask(['rev-parse', '--quiet', '--verify', `${name}^{commit}`]);
  }

  /** Undefined, for a branch with no commit yet, comes before every commit. */
  async isAncestor(earlier: string | undefined, later: string | undefined): Promise<boolean> {
    if (!earlier || !later || earlier === later) return !earlier || earlier === later;
    return (await this.ask(['merge-base', '--is-ancestor', earlier, later])) !== undefined;
  }

  async treeOf(commit: string | undefined): Promise<string> {
    return commit ?? this.git(['hash-object', '-t', 'tree', '--stdin']);
  }

  /** The files that a git command lists in the store, relative to it. */
  async storeFiles(args: string[]): Promise<string[]> {
    return fieldsOf(await this.git([...args, '--', this.prefix])).map((path) =>
      path.slice(this.prefix.length),
    );
  }

  /** A file of the store as a commit has it. */
  async read(commit: string, file: string): Promise<Buffer | undefined> {
    const { ok, stdout } = await tryGit(this.root, [
      'cat-file',
      '--filters',
      `${commit}:${this.prefix}${file}`,
    ]);
    return ok ? stdout : undefined;
  }

  /** Runs none of the repository's commit hooks, which could wait for input or stage other files. */
  async commit(tree: string, parents: string[], message: string, person: string): Promise<string> {
    const args = ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent]), '-m', message];
    const own = await tryGit(this.root, ['-c', 'user.useConfigOnly=true', ...args]);
    return own.ok
      ? textOf(own)
      : this.git(['-c', `user.name=${person}`, '-c', 'user.email=sessionbook@invalid', ...args]);
  }

  currentBranch(): Promise<string | undefined> {
    return this.ask(['symbolic-ref', '--quiet', '--short', 'HEAD']);
  }

  /** Undefined for an archive that stays on this machine. */
  async remote(): Promise<string | undefined> {
    const names = (await this.git(['remote'])).split('\n').filter(Boolean);
    return names.includes('origin') ? 'origin' : names[0];
  }

  async refuseOtherWork(branch: string): Promise<void> {
    if (UNFINISHED_WORK.some((name) => existsSync(join(this.#gitDir, name))))
      throw new UserError(`A merge or rebase is under way in ${this.root}. Finish or abort it.`);
    if ((await this.currentBranch()) !== branch)
      throw new UserError(
        `${this.root} is not on the archive's branch. When your work there is done, run: git switch ${branch}`,
      );
  }

  get #busyFile(): string {
    return join(this.ownFolder, 'busy');
  }

  /** For commands that take git's locks, which a kill would leave behind. Only while holding the sync lock. */
  async locking<Result>(work: () => Promise<Result>): Promise<Result> {
    writeAtomically(this.#busyFile, '');
    try {
      return await work();
    } finally {
      rmSync(this.#busyFile, { force: true });
    }
  }

  async clearLocksOfKilledSync(): Promise<void> {
    const since = statSync(this.#busyFile, { throwIfNoEntry: false })?.mtimeMs;
    if (!since) return;
    const refs = join(this.#commonDir, 'refs');
    const paths = [
      ...namesIn(this.#gitDir).map((name) => join(this.#gitDir, name)),
      ...readdirSync(refs, { recursive: true, encoding: 'utf8' }).map((name) => join(refs, name)),
    ];
    const isLeftOver = (path: string): boolean => {
      const age = (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) - since;
      return age >= 0 && age < COMMAND_LASTS_MS;
    };
    const locks = paths.filter((path) => path.endsWith('.lock') && isLeftOver(path));
    if (locks.length > 0) await setTimeout(ORPHAN_ENDS_MS);
    for (const lock of locks.filter(isLeftOver)) rmSync(lock);
    rmSync(this.#busyFile);
  }
}
