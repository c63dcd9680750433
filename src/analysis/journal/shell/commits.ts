// Commits, as far as a command's result shows that they were made.
import { oneLine } from '../../../model/conversation.ts';
import type { CommitFact } from '../../../model/journal.ts';
import type { ToolCall } from '../../../model/step.ts';
import { type ShellCall, provenToSucceed, ranCommand } from './ending.ts';
import { type Invocation, invocationsOf } from './invocations.ts';
import { optionValue } from './wrappers.ts';

export type Commit = Omit<CommitFact, 'evidence' | 'replaces'> & { amends?: true };

const SUBJECT_LENGTH = 120;
const COMMITTED = /^\[(?:detached HEAD|([^\s\]]+))(?: \([^)\n]{1,30}\))? ([0-9a-f]{7,40})\] (.*)$/gm;
/** What git prints below that line, and all that `tail` may leave. */
const COMMIT_STATS = /^ (?:\d+ files? changed|(?:create|delete) mode \d{6} |rename .{1,400} \(\d+%\)$)/m;
const PRINTS_STATS = /^git (show|diff|log|stash|apply|merge|pull|rebase)$/;
export const MERGE_COMMITTED = /^Merge made by /m;

/** The commands of a call whose name matches, unless they only rehearse. */
export const invoked = ({ card }: ShellCall, name: RegExp): Invocation[] =>
  invocationsOf(card).filter((each) => name.test(each.name) && !each.args.includes('--dry-run'));

export function commitsOf(call: ToolCall): Commit[] {
  if (!ranCommand(call) || !call.card.command.includes('git')) return [];
  return [...writtenCommits(call), ...mergeCommits(call)];
}

/** The last commit that a call made. */
export const commitOf = (call: ToolCall): Commit | undefined => commitsOf(call).at(-1);

const amends = (invocation: Invocation | undefined): true | undefined =>
  invocation?.args.includes('--amend') || undefined;

function writtenCommits(call: ShellCall): Commit[] {
  const invocations = invoked(call, /^git (commit|cherry-pick|revert|merge)$/);
  if (invocations.length === 0) return [];
  const commits = invocations.filter(({ name }) => name === 'git commit');
  const printed = [...call.output.matchAll(COMMITTED)].map(([, branch, hash, message = ''], index) => ({
    hash,
    message: oneLine(message, SUBJECT_LENGTH),
    branch,
    amends: amends(commits[index]),
  }));
  if (printed.length > 0 || commits.length === 0) return printed;
  const showsStats = invoked(call, PRINTS_STATS).length === 0 && COMMIT_STATS.test(call.output);
  const wasEmpty = /nothing (added )?to commit|no changes added to commit/.test(call.output);
  // A quiet commit is often followed by `git log --oneline`.
  const logged = call.output.match(/^[0-9a-f]{7,40} .*/gm) ?? [];
  return commits.flatMap((invocation) => {
    const message = messageOf(invocation);
    const hash = logged.find((line) => message && line.endsWith(` ${message}`))?.split(' ', 1)[0];
    const made =
      provenToSucceed(call, invocation) ||
      (showsStats && invocation === commits.at(-1)) ||
      (hash && !wasEmpty);
    return made ? [{ hash, message, amends: amends(invocation) }] : [];
  });
}

/** Git prints no hash for these. A fast-forward makes no commit. */
function mergeCommits(call: ShellCall): Commit[] {
  const merge = invoked(call, /^git (merge|pull)$/).at(-1);
  return merge && MERGE_COMMITTED.test(call.output) ? [{ message: messageOf(merge), merge: true }] : [];
}

const messageOf = ({ args }: Invocation): string | undefined =>
  subjectLine(optionValue(args, /^(-[a-z]*m|--message)$/));

/** Agents like to pass a message as `"$(cat <<'EOF' …)"`. */
export function subjectLine(message: string | undefined): string | undefined {
  const [subject = ''] = (message ?? '')
    .replace(/^\$\(cat <<.*\n/, '')
    .trimStart()
    .split('\n', 1);
  return oneLine(subject, SUBJECT_LENGTH) || undefined;
}
