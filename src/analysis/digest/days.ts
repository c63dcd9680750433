// A family's work by the day on which it was done, so that a period takes only its own share of a session.
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { chargesOf, ownEntries } from '../../model/stats.ts';
import { DAY_MS } from '../../model/time.ts';
import type { Turn } from '../../model/turn.ts';
import { subtrees } from '../../model/walk.ts';
import { roundedCost, type Spend, spendByModel, spendOf } from '../cost/spend.ts';
import { type Act, actsOf, timeOf } from '../journal/acts.ts';
import { failureSnags } from '../struggles/failures.ts';
import { churnSnags, correctionSnags, denialSnags } from '../struggles/habits.ts';
import type { Snag } from '../struggles/snag.ts';
import { type CommandCount, countCommands } from './commands.ts';
import { type Milestone, milestonesOf } from './milestones.ts';
import { dayOf } from './rows.ts';

export interface DayWork {
  /** In UTC; empty where the log has no time. */
  day: string;
  activeMs?: number;
  added: number;
  removed: number;
  files: [path: string, changes: number][];
  commands: CommandCount[];
  spend: Spend[];
  snags: Snag[];
  milestones: Milestone[];
}

const stepTimes = (turn: Turn): (number | undefined)[] => {
  const steps = ownEntries(turn).filter(({ type }) => type === 'step');
  return steps.length > 0 ? steps.map(({ at }) => at ?? turn.startedAt) : [turn.startedAt];
};

function addEdits(work: DayWork, acts: Act[]): void {
  const changes = new Map<string, number>();
  for (const { path, added, removed, inferred, scratch } of acts.flatMap(({ edits }) => edits)) {
    if (inferred || scratch) continue;
    changes.set(path, (changes.get(path) ?? 0) + 1);
    work.added += added;
    work.removed += removed;
  }
  work.files = [...changes];
}

/** Oldest first, and never empty. */
export function daysOf(tree: SessionTree, journal: Journal): DayWork[] {
  const { session } = tree;
  const days = new Map<number | undefined, DayWork>();
  function on(time: number | undefined = session.startedAt): DayWork {
    const number = time && Math.floor(time / DAY_MS);
    let work = days.get(number);
    if (!work)
      days.set(
        number,
        (work = {
          day: dayOf(time),
          added: 0,
          removed: 0,
          files: [],
          commands: [],
          spend: [],
          snags: [],
          milestones: [],
        }),
      );
    return work;
  }

  const turns = new Map(session.turns.map((turn) => [turn.number, turn]));
  for (const { number, activeMs } of journal.turns) {
    const shares = stepTimes(turns.get(number) as Turn).map((time) => on(time));
    if (activeMs !== undefined)
      for (const work of shares) work.activeMs = (work.activeMs ?? 0) + activeMs / shares.length;
  }
  for (const turn of subtrees(tree).flatMap((member) => member.session.turns))
    for (const charge of chargesOf(turn)) on(charge.at ?? turn.startedAt).spend.push(spendOf(charge));

  const acts = actsOf(tree);
  for (const [work, done] of Map.groupBy(acts, (act) => on(timeOf(act)))) {
    addEdits(work, done);
    work.commands = countCommands(done);
  }
  for (const [time, snag] of [
    ...failureSnags(acts),
    ...denialSnags(acts),
    ...churnSnags(acts),
    ...correctionSnags(session),
  ])
    on(time).snags.push(snag);
  for (const [time, milestone] of milestonesOf(turns, journal, acts)) on(time).milestones.push(milestone);

  if (days.size === 0) on();
  return [...days.values()].map(settled).sort((a, b) => a.day.localeCompare(b.day));
}

function settled(work: DayWork): DayWork {
  const spend = spendByModel(work.spend);
  for (const each of spend) each[1] = { ...each[1], costUsd: roundedCost(each[1].costUsd) };
  return { ...work, activeMs: work.activeMs && Math.round(work.activeMs), spend };
}
