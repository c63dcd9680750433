// Trouble without an error message: refusals, edits that undo each other, and corrections.
import { turnAnchor } from '../../model/anchor.ts';
import type { FileChange } from '../../model/card.ts';
import { changesOf } from '../../model/changes.ts';
import { oneLine } from '../../model/conversation.ts';
import { withoutFiller } from '../../model/requests.ts';
import type { ArchivedSession } from '../../model/session.ts';
import { ownEntries, usageOf } from '../../model/stats.ts';
import { roundedCost } from '../cost/spend.ts';
import { placeOf } from '../digest/touches.ts';
import { type Act, timeOf } from '../journal/acts.ts';
import { fileWrittenBy } from '../journal/denials.ts';
import { mainInvocationOf } from '../journal/shell/invocations.ts';
import { subjectOf } from '../journal/subject.ts';
import { append } from '../journal/work.ts';
import { effortOf } from './effort.ts';
import type { DatedSnag, Snag } from './snag.ts';

const snagOf = (kind: Snag['kind'], message: string, acts: Act[]): DatedSnag => {
  const first = acts[0] as Act;
  const places = acts.map(({ evidence }) => placeOf(evidence));
  return [
    timeOf(first),
    { kind, key: `${kind} ${first.session.project} ${message}`, message, places, ...effortOf(acts) },
  ];
};

/** An agent that may not write a file tries its other tools, and all of that is one thing. */
function refusedThing(act: Act): string {
  const { card, tool } = act.call;
  const file = changesOf(card).length > 0 ? subjectOf(act) : fileWrittenBy(act);
  if (file) return `write ${file}`;
  if (card.kind === 'shell') return mainInvocationOf(card)?.name ?? subjectOf(act);
  return card.kind === 'read' ? `read ${subjectOf(act)}` : tool;
}

/** To turn down a plan or a question is to answer it. */
export function denialSnags(acts: Act[]): DatedSnag[] {
  const refused = acts.filter(
    ({ call }) => call.status === 'denied' && !/^(plan|question)$/.test(call.card.kind),
  );
  return [...Map.groupBy(refused, refusedThing)].map(([thing, alike]) => snagOf('denial', thing, alike));
}

/** One reversal is a trial, such as a line of debugging output. */
const FEWEST_REVERSALS = 2;

const linesOf = ({ hunks }: FileChange, sign: string): string =>
  hunks
    .flatMap(({ text }) => text.split('\n').flatMap((line) => (line[0] === sign ? line.slice(1).trim() : [])))
    .join('\n');

/** Each change with the edits that took it back and made it again, in order. */
function flipsIn(edits: [Act, number][]): Act[][] {
  const flips = new Map<string, { acts: Act[]; state: string }>();
  for (const [act, part] of edits) {
    const change = changesOf(act.call.card)[part];
    const [removed, added] = change ? [linesOf(change, '-'), linesOf(change, '+')] : ['', ''];
    if (removed === added) continue;
    const key = [removed, added].sort().join('\0');
    const before = flips.get(key) ?? { acts: [], state: removed };
    if (before.state === removed) flips.set(key, { acts: [...before.acts, act], state: added });
  }
  return [...flips.values()].map(({ acts }) => acts);
}

/** A fix that is taken out to see its test fail, and then put back, was checked and not doubted. */
function provesTest([, undone, redone, again]: Act[], acts: Act[]): boolean {
  if (!undone || !redone || again) return false;
  const [from, to] = [acts.indexOf(undone), acts.indexOf(redone)];
  const resultBefore = (end: number): string | undefined =>
    acts.slice(0, end).findLast(({ run }) => run)?.run?.fact.result;
  return resultBefore(from) === 'passed' && resultBefore(to) === 'failed';
}

export function churnSnags(acts: Act[]): DatedSnag[] {
  const byPath = new Map<string, [Act, number][]>();
  for (const act of acts)
    act.edits.forEach(({ path, scratch }, part) => scratch || append(byPath, path, [act, part]));
  return [...byPath].flatMap(([path, edits]) => {
    const counts = edits.map(([act, part]) => act.edits[part]);
    // Line counts rule most files out, before any text is compared.
    const sizes = new Set(counts.map((edit) => `${edit?.added} ${edit?.removed}`));
    const suspects = edits.filter((_, index) =>
      sizes.has(`${counts[index]?.removed} ${counts[index]?.added}`),
    );
    const flips = suspects.length > FEWEST_REVERSALS ? flipsIn(suspects) : [];
    const reversals = flips
      .filter((flip) => flip.length > FEWEST_REVERSALS && !provesTest(flip, acts))
      .flatMap((flip) => flip.slice(1));
    return reversals.length > 0 ? [snagOf('churn', path, [...new Set(reversals)])] : [];
  });
}

/** A longer prompt is a new task, and its "don't" one of that task's terms. */
const LONGEST_CORRECTION = 240;
const REBUKE =
  /^(?:(?:no|nope|again|wait|remember|I (?:told you|said)(?: to)?)\b[\s,.:!-]*|(?:不对|不是|我说过)[\s，。！：]*)+/i;
const RULE =
  /^(?:don['’]?t|do not|never|always|stop \w+ing)\b|\b(?:instead(?: of)?|rather than)\b|^(?:we )?use .*\bnot\b|^(?:不要|别|不许|总是|记得)|而不是/i;
const ALTERNATIVE = /(?<=.)(?:,? (?:instead|rather than|(?<!do )not)\b|，?而?不是).*/i;
const FILLER = /\b(?:a|an|the|to|we|you|it|that|this|any|here|always|again|please|yet|now)\b|[^\p{L}\d\s]/giu;

function correctionIn(prompt: string): { words: string; key: string } | undefined {
  const rebuke = REBUKE.exec(prompt)?.[0] ?? '';
  const sentences = prompt
    .slice(rebuke.length)
    .split(/(?<=[.!?])\s+|(?<=[。！？\n])/)
    .map((each) => withoutFiller(each.trim()));
  const words = sentences.find(
    (each, index) => RULE.test(each) || (rebuke && index === 0 && /^use\b|^用/i.test(each)),
  );
  const gist = words?.replace(/^(?:do not|don['’]?t|never)\b/i, 'never').replace(ALTERNATIVE, '');
  const key = gist?.replace(FILLER, ' ').trim().toLowerCase().split(/\s+/).join(' ');
  // "Don't do that" names nothing to learn from.
  return words && key && /\s(?!do$)|\p{Script=Han}{4}/u.test(key)
    ? { words: oneLine(words, LONGEST_CORRECTION), key }
    : undefined;
}

/** Only a prompt that follows some work can correct it. Its cost is that of the turn that it caused. */
export const correctionSnags = ({ turns }: ArchivedSession): DatedSnag[] =>
  turns.flatMap((turn, index) =>
    ownEntries(turn).flatMap((entry, position): DatedSnag[] => {
      if (entry.type !== 'prompt' || entry.from !== 'human' || entry.text.length > LONGEST_CORRECTION)
        return [];
      const opensTurn = !turn.entries.slice(0, position).some(({ type }) => type === 'step');
      const found = (index > 0 || !opensTurn) && correctionIn(entry.text.trim());
      if (!found) return [];
      const costUsd = opensTurn ? roundedCost(usageOf([turn])?.costUsd) : undefined;
      const places = [turnAnchor(turn)];
      return [
        [
          entry.at ?? turn.startedAt,
          { kind: 'correction', key: `correction ${found.key}`, message: found.words, places, costUsd },
        ],
      ];
    }),
  );
