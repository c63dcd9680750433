// The next success after a failure, and what was done in between.
import { oneLine } from '../../model/conversation.ts';
import { type Act, hasRuns, runsOf } from '../journal/acts.ts';
import { hasEnded } from '../journal/shell/ending.ts';
import { INCIDENTAL, type Invocation, invocationsOf } from '../journal/shell/invocations.ts';
import { subjectOf } from '../journal/subject.ts';
import { wentWrong } from '../journal/verdict.ts';
import type { Remedy } from './snag.ts';

const COMMAND_LENGTH = 100;
const MOST_REMEDIES = 6;

/** These look, and so mend nothing. */
const LOOKS =
  /^(?:ls|cat|head|tail|less|wc|nl|[ef]?grep|rg|ag|find|fd|tree|stat|file|which|type|command|sed|awk|sort|uniq|cut|tr|xargs|jq|diff|test|\[|ps|pgrep|lsof|env|printenv|date|du|df|curl|go (?:list|env|version|doc)|npm (?:ls|view)|pip3? (?:list|show)|git (?:status|diff|log|show|grep|blame|branch|ls-files|rev-parse|check-ignore))$/;

const commandsOf = ({ job }: Act): Invocation[] =>
  job ? invocationsOf(job.whole.card).filter(({ program }) => !INCIDENTAL.test(program)) : [];

export const onlyLooks = (act: Act): boolean =>
  act.job
    ? commandsOf(act).every(({ name }) => LOOKS.test(name))
    : /^(?:read|search)$/.test(act.call.card.kind);

const succeeded = ({ job, call }: Act): boolean =>
  job ? hasEnded(job.whole) && !job.whole.card.exitCode && !wentWrong(job.whole) : call.status === 'ok';

/** The same work, perhaps by another program, as `python3 app.py` is to `python app.py`. */
const repeats = (later: Invocation, failed: Invocation): boolean =>
  later.args.join(' ') === failed.args.join(' ') &&
  (later.program === failed.program || (later.args.length > 0 && !LOOKS.test(later.name)));

/** Whether `later` did what `failed` could not. `culprits` are the names of its commands that failed. */
export function passes(later: Act, failed: Act, culprits: string[]): boolean {
  if (!failed.job)
    return (
      succeeded(later) &&
      later.call.card.kind === failed.call.card.kind &&
      subjectOf(later) === subjectOf(failed)
    );
  if (!later.job) return false;
  if (runsOf(failed).some(({ fact }) => fact.resolvedBy === later.job?.evidence)) return true;
  if (!succeeded(later)) return false;
  if (later.job.whole.card.command === failed.job.whole.card.command) return true;
  const wanted = commandsOf(failed).filter(({ name }) => culprits.includes(name));
  const proven = commandsOf(later).filter(({ provenByZero }) => provenByZero);
  return wanted.length > 0 && wanted.every((one) => proven.some((each) => repeats(each, one)));
}

const run = ({ text }: Invocation): Remedy => ['run', oneLine(text, COMMAND_LENGTH)];

const changesSomething = ({ name, args, writes }: Invocation): boolean =>
  writes.length === 0 && !LOOKS.test(name) && !args.some((arg) => /^--(?:version|help)$/.test(arg));

function commandRemedies(failed: Act, between: Act[], passed: Act, culprits: string[]): Remedy[] {
  const tried = commandsOf(failed);
  const isNew = (each: Invocation): boolean =>
    changesSomething(each) && !culprits.includes(each.name) && !tried.some(({ text }) => text === each.text);
  const isEdited = between.some(({ edits }) => edits.some(({ inferred }) => !inferred));
  // After an edit, other checks only confirm it.
  const ran = between.filter((act) => succeeded(act) && !(isEdited && hasRuns(act))).flatMap(commandsOf);
  const last = commandsOf(passed);
  const at = last.findIndex(
    (each) =>
      culprits.includes(each.name) || tried.some((one) => culprits.includes(one.name) && repeats(each, one)),
  );
  const remedies = [...ran, ...last.slice(0, Math.max(0, at))].filter(isNew).map(run);
  const isAltered = remedies.length === 0 && !isEdited && subjectOf(passed) !== subjectOf(failed);
  return isAltered ? [['instead', oneLine(subjectOf(passed), COMMAND_LENGTH)]] : remedies;
}

export function remediesOf(failed: Act, between: Act[], passed: Act, culprits: string[]): Remedy[] {
  if (!failed.job) {
    const reread = between.some(
      (act) => act.call.card.kind === 'read' && subjectOf(act) === subjectOf(failed),
    );
    return reread && failed.call.card.kind !== 'read' ? [['read', '']] : [];
  }
  const edits = between.flatMap((act) => act.edits).map(({ path }): Remedy => ['edit', path]);
  // Tests that ran and failed were mended by the edit, whatever else happened meanwhile.
  const isRedThenGreen = edits.length > 0 && Boolean(failed.run?.fact.failed);
  const all = [...(isRedThenGreen ? [] : commandRemedies(failed, between, passed, culprits)), ...edits];
  return [...new Map(all.map((remedy) => [remedy.join(' '), remedy])).values()].slice(0, MOST_REMEDIES);
}
