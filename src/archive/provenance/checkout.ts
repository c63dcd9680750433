// A code checkout, and git's answers about it. Nothing here changes it.
import { UserError } from '../../model/errors.ts';
import { spawnGit } from '../../system/git.ts';

const UNSHALLOW = 'Run `git fetch --unshallow`, or set `fetch-depth: 0` in GitHub Actions.';

export class Checkout {
  readonly root: string;
  readonly isShallow: boolean;

  constructor(folder: string) {
    const { status, stdout, stderr, error } = spawnGit(folder, [
      'rev-parse',
      '--is-shallow-repository',
      '--show-toplevel',
    ]);
    if (error) throw new UserError('Git could not be started. Install it, and put it on the PATH.');
    if (status !== 0)
      throw new UserError(
        `${folder} is not in a git checkout that git can open (${stderr.trim().split('\n')[0]}). Run this inside the repository of the code.`,
      );
    const [shallow, root = folder] = stdout.split(/\r?\n/);
    this.root = root;
    this.isShallow = shallow === 'true';
  }

  /** Undefined if git refuses. Text from a user or a log may only follow `--` or `--end-of-options`. */
  ask(...args: string[]): string | undefined {
    const { status, stdout, error } = spawnGit(this.root, [
      '--literal-pathspecs',
      '-c',
      'core.quotePath=false',
      ...args,
    ]);
    if (error) throw new UserError(`Git’s answer is too large (${error.message}). Ask about less code.`);
    return status === 0 ? stdout : undefined;
  }

  /** The full hash. */
  findCommit(name: string): string | undefined {
    if (name.includes('\0')) return undefined;
    return this.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`)?.trim();
  }

  commit(name: string, kind: string = 'commit or branch'): string {
    const hash = this.findCommit(name);
    if (hash) return hash;
    const advice = this.isShallow
      ? `This is a shallow clone, which may lack it. ${UNSHALLOW}`
      : 'Check the spelling, or run `git fetch`.';
    throw new UserError(
      `Unknown ${kind} ${JSON.stringify(name)}: the checkout ${this.root} has none of that name. ${advice}`,
    );
  }

  refuseShallow(lacks: string): void {
    if (this.isShallow) throw new UserError(`This is a shallow clone, which lacks ${lacks}. ${UNSHALLOW}`);
  }
}
