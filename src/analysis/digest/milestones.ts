// What a report lists of a session, each with the time at which it came about.
import { sumLines } from '../../model/changes.ts';
import { oneLine } from '../../model/conversation.ts';
import type { Evidence, Journal, OpenItem, WorkItem } from '../../model/journal.ts';
import type { Turn } from '../../model/turn.ts';
import { withoutFiller } from '../../model/requests.ts';
import { type Act, timeOf } from '../journal/acts.ts';
import { andMore } from '../journal/and-more.ts';
import { type FamilyAnchor, placeOf } from './touches.ts';

/** For each kind: the lines changed, the hash, the address, and why it is open. */
export interface Details {
  finished: number;
  commit: string;
  'pull-request': string;
  open: OpenItem['kind'];
}

export type MilestoneKind = keyof Details;

export type Milestone = [
  kind: MilestoneKind,
  text: string,
  place: FamilyAnchor,
  detail: Details[MilestoneKind],
];

type DatedMilestone = [time: number | undefined, milestone: Milestone];

const TEXT_LENGTH = 100;

const short = (text: string | undefined): string => oneLine(text ?? '', TEXT_LENGTH);

/** An item that claims success against the user's word, or left its tests red, is not done. */
const UNDONE: OpenItem['kind'][] = [
  'unfinished',
  'undelivered',
  'contradicted',
  'failing-test',
  'failing-check',
];

/** A question that was answered, or a greeting, is no work to report. */
const isDone = ({ status, result, open, files, commits, deliveries, pullRequests }: WorkItem): boolean =>
  status === 'finished' &&
  !result?.contradictedBy &&
  [files, commits, deliveries, pullRequests].some((list) => list.length > 0) &&
  !open.some(({ kind }) => UNDONE.includes(kind));

export function milestonesOf(turns: Map<number, Turn>, journal: Journal, acts: Act[]): DatedMilestone[] {
  const endOf = (number: number = 0): number | undefined =>
    turns.get(number)?.endedAt ?? turns.get(number)?.startedAt;
  const shellActs = new Map(acts.flatMap((act) => (act.job ? [[act.job.evidence, act]] : [])));
  function timeAt(evidence: Evidence, turn: number): number | undefined {
    const act = shellActs.get(evidence);
    return (act && timeOf(act)) ?? endOf(turn);
  }
  return [
    ...journal.items.filter(isDone).map(({ goal, files, turns: numbers }): DatedMilestone => {
      const { added, removed } = sumLines(files);
      return [
        endOf(numbers.at(-1)),
        ['finished', short(withoutFiller(goal.text)), placeOf(goal.evidence), added + removed],
      ];
    }),
    ...journal.turns.flatMap(({ number, commits, pullRequests }) => [
      ...commits.map(({ message, hash = '', evidence }): DatedMilestone => [
        timeAt(evidence, number),
        ['commit', short(message), placeOf(evidence), hash],
      ]),
      ...pullRequests.map(({ title, url = '', evidence }): DatedMilestone => [
        timeAt(evidence, number),
        ['pull-request', short(title), placeOf(evidence), url],
      ]),
    ]),
    ...journal.attention.map(({ kind, text, count, turn, evidence }): DatedMilestone => [
      endOf(turn),
      ['open', short(text) + andMore({ kind, count }), placeOf(evidence), kind],
    ]),
  ];
}
