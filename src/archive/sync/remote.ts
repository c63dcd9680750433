// Everything that sync says to the remote.
import { UserError } from '../../model/errors.ts';
import type { Clone } from './clone.ts';
import { type GitResult, NEVER_ASK, textOf, tryGit } from './git.ts';

const UNATTENDED_LIMIT_MS = 15 * 60_000;

export class Remote {
  readonly #clone: Clone;
  readonly name: string;
  readonly #canAsk: boolean;

  /** `canAsk` lets git ask for credentials. */
  constructor(clone: Clone, name: string, canAsk: boolean) {
    this.#clone = clone;
    this.name = name;
    this.#canAsk = canAsk;
  }

  static async of(clone: Clone, canAsk: boolean): Promise<Remote | undefined> {
    const name = await clone.remote();
    return name ? new Remote(clone, name, canAsk) : undefined;
  }

  #contact(args: string[]): Promise<GitResult> {
    return tryGit(
      this.#clone.root,
      args,
      this.#canAsk ? {} : { env: NEVER_ASK, timeout: UNATTENDED_LIMIT_MS },
    );
  }

  async #list(args: string[]): Promise<string> {
    const result = await this.#contact(['ls-remote', ...args]);
    if (!result.ok)
      throw new UserError(
        `Could not reach the archive's remote. Check your connection and git's credentials.\n${result.stderr}`,
      );
    return textOf(result);
  }

  trackingRef(branch: string): string {
    return `refs/remotes/${this.name}/${branch}`;
  }

  async pushUrls(): Promise<string[]> {
    return (await this.#clone.git(['remote', 'get-url', '--push', '--all', this.name])).split('\n');
  }

  /** Undefined while the remote is empty. A bare repository's default branch may be one that nobody pushed. */
  async mainBranch(): Promise<string | undefined> {
    const listing = await this.#list(['--symref', this.name, 'HEAD', 'refs/heads/*']);
    const branches = [...listing.matchAll(/^\w+\trefs\/heads\/(.+)$/gm)].map(([, name]) => name);
    const likely = [
      /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1],
      await this.#clone.currentBranch(),
      'main',
    ];
    return likely.find((name) => branches.includes(name)) ?? branches[0];
  }

  /** The branch's latest commit, or undefined if nothing was pushed yet. */
  async fetch(branch: string): Promise<string | undefined> {
    const refspec = `+refs/heads/${branch}:${this.trackingRef(branch)}`;
    const args = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', this.name, refspec];
    const { ok, stderr } = await this.#clone.locking(() => this.#contact(args));
    if (ok) return this.#clone.commitAt(this.trackingRef(branch));
    const branches = await this.#list(['--heads', this.name]);
    if (branches === '') return undefined;
    if (branches.split('\n').some((line) => line.endsWith(`\trefs/heads/${branch}`)))
      throw new UserError(`Could not fetch the archive.\n${stderr}`);
    throw new UserError(
      `The archive's remote has no branch ${branch}. Run \`sessionbook join\` again to follow its main one.`,
    );
  }

  /** Sends this commit and no other, whatever the person's settings add to a push. */
  push(commit: string, branch: string): Promise<GitResult> {
    const alone = ['--no-follow-tags', '--no-recurse-submodules'];
    return this.#clone.locking(() =>
      this.#contact(['push', '--quiet', ...alone, this.name, `${commit}:refs/heads/${branch}`]),
    );
  }
}
