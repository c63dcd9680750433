// Failed calls, joined by their error until it passed.
import { placeOf } from '../digest/touches.ts';
import { type Act, runsOf, timeOf } from '../journal/acts.ts';
import { subjectOf } from '../journal/subject.ts';
import { culpritsOf, wentWrong } from '../journal/verdict.ts';
import { onlyLooks, passes, remediesOf } from './cure.ts';
import { effortOf } from './effort.ts';
import { commandError, errorKey, toolError, withoutParticulars } from './message.ts';
import type { DatedSnag } from './snag.ts';

/** A success that comes later than so many calls after a failure says little about it. */
const REACH = 40;
/** So many equal failures are a loop. */
const LOOP_LENGTH = 3;

const MISSING_FILE = /no such file|does not exist|file not found|: not found$/i;

interface Failure {
  act: Act;
  index: number;
  message: string;
  culprits: string[];
  key: string;
}

function failureOf(act: Act, index: number): Failure[] {
  const { call, job } = act;
  // A job's polls are in its first call, and a script's failures in its nested calls.
  const isOwn = job ?? (call.card.kind !== 'shell' && !call.nested?.length);
  if (!isOwn || call.status === 'denied' || !wentWrong(job?.whole ?? call)) return [];
  const error = job ? commandError(job.whole.output) : toolError(call.output);
  // Looking for two files in vain is not one error.
  const isMissing = MISSING_FILE.test(error) && onlyLooks(act);
  const key = isMissing ? undefined : errorKey(error);
  const culprits = job ? culpritsOf(job.whole) : [call.tool];
  const subject = subjectOf(act);
  // Each agent has its own words for it, and the file is what matters.
  const said = isMissing && call.card.kind === 'read' ? `${subject}: no such file` : error;
  const message = errorKey(error) ? said : subject;
  return [{ act, index, message, culprits, key: key ?? `${act.session.project} $ ${subject}` }];
}

/** Takes from `alike`, which is in reverse order, the failures up to the next success. */
function nextSnag(acts: Act[], alike: Failure[], first: Failure): DatedSnag {
  const failures = [first];
  let [latest, index] = [first, first.index];
  let passed: Act | undefined;
  while (!passed && ++index < Math.min(acts.length, latest.index + REACH)) {
    const act = acts[index] as Act;
    if (alike.at(-1)?.index === index) failures.push((latest = alike.pop() as Failure));
    else if (passes(act, latest.act, latest.culprits)) passed = act;
  }
  const stretch = acts.slice(first.index, passed ? index + 1 : index);
  const failed = failures.map(({ act }) => act);
  const isMended = passed ?? runsOf(latest.act).some(({ fact }) => fact.resolvedBy);
  const edited =
    isMended && first.act.job && stretch.some(({ edits }) => edits.some(({ inferred }) => !inferred));
  const repeated = failed.filter((act) => subjectOf(act) === subjectOf(latest.act)).length;
  return [
    timeOf(first.act),
    {
      kind: repeated >= LOOP_LENGTH ? 'loop' : 'error',
      key: first.key,
      message: failures.every(({ message }) => message === first.message)
        ? first.message
        : withoutParticulars(first.message),
      subject: [...new Set(failures.flatMap(({ culprits }) => culprits))].join(', '),
      places: failed.map(({ job, evidence }) => placeOf(job?.evidence ?? evidence)),
      ...(passed ? effortOf(stretch, true) : effortOf(failed)),
      passedAt: passed && placeOf(passed.evidence),
      remedies:
        passed && remediesOf(latest.act, acts.slice(latest.index + 1, index), passed, latest.culprits),
      edited: edited || undefined,
    },
  ];
}

export function failureSnags(acts: Act[]): DatedSnag[] {
  const snags: DatedSnag[] = [];
  for (const alike of Map.groupBy(acts.flatMap(failureOf), ({ key }) => key).values()) {
    alike.reverse();
    for (let first = alike.pop(); first; first = alike.pop()) snags.push(nextSnag(acts, alike, first));
  }
  return snags;
}
