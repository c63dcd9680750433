// What git on this machine knows of a session's folder.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { askGit } from '../../system/git.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { isTop, type Location, pathOf, withTilde } from './location.ts';
import { withoutCredentials } from './remote.ts';

type Checkout = Pick<Location, 'root' | 'checkout' | 'repository'>;

function describeCheckout(root: string): Checkout {
  const [own, shared] = askGit(root, 'rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir');
  if (!shared) return { root };
  const remotes = askGit(root, 'config', '--local', '--get-regexp', String.raw`^remote\..*\.url$`);
  const remote = remotes.find((line) => line.startsWith('remote.origin.url ')) ?? remotes[0];
  // The worktrees of a bare repository have no main checkout, so its own folder stands in.
  const main = basename(shared).startsWith('.') ? dirname(shared) : shared;
  return {
    root,
    checkout: own === shared ? undefined : main,
    repository: remote && withoutCredentials(remote.slice(remote.indexOf(' ') + 1)),
  };
}

/** Many sessions share a checkout, but a command that keeps running must notice a new remote. */
const ANSWER_LASTS_MS = 60_000;
const answers = new Map<string, { until: number; checkout: Checkout }>();

/** A log must not make this machine contact a network share. */
const isHere = (folder: string): boolean =>
  isAbsolute(folder) && !/^[\\/]{2}/.test(folder) && existsSync(folder);

/** Undefined if the folder is not on this machine, and empty if it is in no repository. */
export function checkoutAt(folder: string | undefined): Checkout | undefined {
  if (!folder || !isHere(folder)) return undefined;
  // A repository of dotfiles in the home must not make one project of everything there.
  const root = foldersUpFrom(folder).find((each) => existsSync(join(each, '.git')));
  if (!root || isTop(pathOf(withTilde(root)))) return {};
  let answer = answers.get(root);
  if (!answer || answer.until < Date.now())
    answers.set(root, (answer = { until: Date.now() + ANSWER_LASTS_MS, checkout: describeCheckout(root) }));
  return answer.checkout;
}
