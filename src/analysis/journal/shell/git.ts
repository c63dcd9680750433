// Commits and pull requests, as far as a command's result shows that they were made.
import { oneLine } from '../../../model/conversation.ts';
import type { CommitFact, PullRequestFact } from '../../../model/journal.ts';
import type { ToolCall } from '../../../model/step.ts';
import { type Invocation, invocationsOf } from './invocations.ts';
import { subcommandsOf } from './name.ts';
import { optionValue } from './wrappers.ts';

export type Commit = Omit<CommitFact, 'evidence'>;
export type PullRequest = Omit<PullRequestFact, 'evidence'>;

const SUBJECT_LENGTH = 120;
const COMMITTED = /^\[(?:detached HEAD|[^\s\]]+)(?: \([^)\n]{1,30}\))? ([0-9a-f]{7,40})\] (.*)$/gm;
const PULL_REQUEST_URL = /https?:\/\/[\w.:/-]{1,300}\/(?:pull|merge_requests|pull-requests)\/(\d+)/;

function invoked({ card, status }: ToolCall, word: string, pattern: RegExp): Invocation[] {
  if (card.kind !== 'shell' || !/^(ok|failed)$/.test(status) || !card.command.includes(word)) return [];
  return invocationsOf(card).filter(
    (each) =>
      pattern.test([each.program, ...subcommandsOf(each), ''].join(' ')) && !each.args.includes('--dry-run'),
  );
}

export function commitsOf(call: ToolCall): Commit[] {
  const invocations = invoked(call, 'git', /^git (commit|cherry-pick|revert) /);
  if (invocations.length === 0) return [];
  const printed = [...call.output.matchAll(COMMITTED)];
  if (printed.length > 0) {
    return printed.map(([, hash, message = '']) => ({ hash, message: oneLine(message, SUBJECT_LENGTH) }));
  }
  const succeeded = call.card.kind === 'shell' && call.card.exitCode === 0;
  return invocations.flatMap(({ args, provenByZero }) => {
    if (!args.includes('commit')) return [];
    const message = subjectOf(optionValue(args, /^(-[a-z]*m|--message)$/));
    // A quiet commit is often followed by `git log --oneline`.
    const logged = call.output.split('\n').find((line) => message && line.endsWith(` ${message}`));
    const hash = /^[0-9a-f]{7,40}(?= )/.exec(logged ?? '')?.[0];
    const made = (succeeded && provenByZero) || (hash && !/nothing (added )?to commit/.test(call.output));
    return made ? [{ hash, message }] : [];
  });
}

/** The last commit that a call made. */
export const commitOf = (call: ToolCall): Commit | undefined => commitsOf(call).at(-1);

/** Agents like to pass a message as `"$(cat <<'EOF' …)"`. */
function subjectOf(message: string | undefined): string | undefined {
  const [subject = ''] = (message ?? '')
    .replace(/^\$\(cat <<.*\n/, '')
    .trimStart()
    .split('\n', 1);
  return oneLine(subject, SUBJECT_LENGTH) || undefined;
}

export function pullRequestIn(text: string): PullRequest | undefined {
  const match = PULL_REQUEST_URL.exec(text);
  return match ? { url: match[0], number: Number(match[1]) } : undefined;
}

export function pullRequestOf(call: ToolCall): PullRequest | undefined {
  const [invocation] = invoked(call, 'create', /^(gh pr|glab mr) create /);
  const opened = invocation && !call.output.includes('already exists') && pullRequestIn(call.output);
  return opened ? { ...opened, title: subjectOf(optionValue(invocation.args, /^(-t|--title)$/)) } : undefined;
}

/** Commits, pushes, merges, releases or deploys, whether or not that worked. */
export const ships = (call: ToolCall): boolean =>
  invoked(
    call,
    ' ',
    /^(git (commit|push)|gh (pr (create|merge)|release create)|glab mr (create|merge)|(npm|pnpm|yarn|cargo)( run)? (publish|deploy|release)) /,
  ).length > 0;
