// Every session's work by day: what insights and reports add up. Free of Node and zod: the browser uses it too.
import { ZIPPED } from '../../model/zipped.ts';
import type { DayWork } from '../digest/days.ts';
import type { Digest } from '../digest/digest.ts';
import type { Milestone, MilestoneKind } from '../digest/milestones.ts';

export interface LedgerSession {
  id: string;
  title: string;
  project: string;
  /** Empty where nobody is credited. */
  person: string;
  agent: string;
  agentName: string;
}

export interface LedgerEntry extends Omit<DayWork, 'milestones'> {
  session: LedgerSession;
  counts: Partial<Record<MilestoneKind, number>>;
  /** Left out of the site's data, which only counts them. */
  milestones?: Milestone[];
}

/** Days are in UTC, and both ends count. An absent field takes everything. */
export interface LedgerFilter {
  from?: string;
  to?: string;
  project?: string;
  person?: string;
}

function entriesOf({ summary, work }: Digest): LedgerEntry[] {
  const { id, title, project, person = '', agent, agentName } = summary;
  const session = { id, title, project, person, agent, agentName };
  return (work?.days ?? []).map((day) => {
    const counts: LedgerEntry['counts'] = {};
    for (const [kind] of day.milestones) counts[kind] = (counts[kind] ?? 0) + 1;
    return { ...day, session, counts };
  });
}

export const ledgerOf = (digests: Digest[]): LedgerEntry[] => digests.flatMap(entriesOf);

/** A session's entries come together, which is what makes counting sessions cheap. */
export function selectEntries(
  all: LedgerEntry[],
  { from, to, project, person }: LedgerFilter,
): LedgerEntry[] {
  const chosen = all.filter(
    ({ day, session }) =>
      (!from || day >= from) &&
      (!to || (day !== '' && day <= to)) &&
      (project === undefined || session.project === project) &&
      (person === undefined || session.person === person),
  );
  return [...Map.groupBy(chosen, ({ session }) => session.id).values()].flat();
}

export const monthOf = (day: string): string => day.slice(0, 7) || 'undated';

/** From the site root. A file for each month, so that a new session rewrites one and a week loads little. */
export const ledgerPath = (month: string): string => `insights/data/${month}${ZIPPED}`;

/** For each error that several sessions met, how many did and what cured it. */
export const KNOWN_ERRORS_PATH = 'insights/data/known.json';
export type KnownErrors = Record<string, [sessions: number, fix: string]>;
