// Pull requests, pushes and merges, as far as a command's result shows that they happened.
import type { DeliveryFact, PullRequestFact } from '../../../model/journal.ts';
import type { ToolCall } from '../../../model/step.ts';
import { MERGE_COMMITTED, invoked, subjectLine } from './commits.ts';
import { type ShellCall, provenToSucceed, ranCommand } from './ending.ts';
import type { Invocation } from './invocations.ts';
import { operandsOf, optionValue } from './wrappers.ts';

export type PullRequest = Omit<PullRequestFact, 'evidence'>;
export type Delivery = Omit<DeliveryFact, 'evidence'>;

const PULL_REQUEST_URL = /https?:\/\/[\w.:/-]{1,300}\/(?:pull|merge_requests|pull-requests)\/(\d+)/;

export function pullRequestIn(text: string): PullRequest | undefined {
  const match = PULL_REQUEST_URL.exec(text);
  return match ? { url: match[0], number: Number(match[1]) } : undefined;
}

export function pullRequestOf(call: ToolCall): PullRequest | undefined {
  const [invocation] = ranCommand(call) ? invoked(call, /^(gh pr|glab mr) create$/) : [];
  const opened = invocation && !call.output.includes('already exists') && pullRequestIn(call.output);
  return opened
    ? { ...opened, title: subjectLine(optionValue(invocation.args, /^(-t|--title)$/)) }
    : undefined;
}

const SHIPS =
  /^(git (commit|push|merge)|gh (pr (create|merge)|release create)|glab mr (create|merge)|(npm|pnpm|yarn|cargo)( run)? (publish|deploy|release))$/;

/** Commits, pushes, merges, releases or deploys, whether or not that worked. */
export const ships = (call: ToolCall): boolean =>
  ranCommand(call) && invoked(call, SHIPS).some((invocation) => !catchesUp(invocation));

/** Merging a remote's branch brings work in, and delivers none. */
const catchesUp = ({ name, args }: Invocation): boolean =>
  name === 'git merge' && args.some((arg) => /^((origin|upstream)\/|FETCH_HEAD$|@\{u)/.test(arg));

export const deliveriesOf = (call: ToolCall): Delivery[] =>
  ranCommand(call) && /push|merge/.test(call.card.command) ? [...pushesOf(call), ...mergesOf(call)] : [];

/** The list of updated refs that follows `To <remote>`. A fetch prints a like one after `From`. */
const PUSH_REPORT = /^To \S+\r?\n(?: .*\r?\n?){1,100}/gm;
const UPDATED_REF = /^ [ +*] (?:\[new \w+\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ -> (\S+)/gm;

function pushesOf(call: ShellCall): Delivery[] {
  const pushes = invoked(call, /^git push$/).filter(
    ({ args }) => !args.some((arg) => /^(-[dn]$|--delete|:)/.test(arg)),
  );
  if (pushes.length === 0) return [];
  const fetches = invoked(call, /^git (fetch|pull)$/).length > 0;
  const report = fetches ? (call.output.match(PUSH_REPORT) ?? []).join('') : call.output;
  const refs = [...report.matchAll(UPDATED_REF)].map(([, target]): Delivery => ({ kind: 'push', target }));
  if (refs.length > 0 || call.output.includes('Everything up-to-date')) return refs;
  return pushes.some((push) => provenToSucceed(call, push)) ? [{ kind: 'push' }] : [];
}

const MERGES_NOTHING = /^--(abort|quit|continue|no-commit|auto|disable-auto|auto-merge)$/;
const MERGED = /^Fast-forward$|(?:Merged|and merged) pull request /m;
const NOT_MERGED = /Already up.to.date|was already merged|merge queue|will be automatically merged/;

function mergesOf(call: ShellCall): Delivery[] {
  const merges = invoked(call, /^(git|gh pr|glab mr) merge$/).filter(
    (merge) => !catchesUp(merge) && !merge.args.some((arg) => MERGES_NOTHING.test(arg)),
  );
  if (merges.length === 0) return [];
  // A pull in the same line prints the same words.
  const speaksAlone = invoked(call, /^(git (merge|pull)|(gh pr|glab mr) merge)$/).length === 1;
  if (speaksAlone && NOT_MERGED.test(call.output)) return [];
  const saysSo = speaksAlone && (MERGED.test(call.output) || MERGE_COMMITTED.test(call.output));
  return merges
    .filter((merge) => saysSo || provenToSucceed(call, merge))
    .map((merge) => ({ kind: 'merge', target: mergedBy(merge) }));
}

/** A branch, or a pull request as `#12`. */
function mergedBy({ program, args }: Invocation): string | undefined {
  const isLocal = program === 'git';
  const valued = isLocal ? /^(-[msXF]|--(message|strategy))$/ : /^(-[btRF]|--(body|subject|repo))$/;
  const [named] = operandsOf(args.slice(args.indexOf('merge') + 1), valued);
  if (!named || named.includes('$')) return undefined;
  return isLocal ? named : named.replace(/^(?:.*\/pull\/)?(\d+)$/, '#$1');
}
