// What got done in a period, what it cost, and where agents got stuck.
import { hostedUrl } from '../../model/anchor.ts';
import type { OpenItem } from '../../model/journal.ts';
import { linkTo } from '../digest/history.ts';
import type { Details, MilestoneKind } from '../digest/milestones.ts';
import type { SnagKind } from '../struggles/snag.ts';
import { type Struggle, strugglesOf } from '../struggles/struggles.ts';
import { describeStruggle } from '../struggles/wording.ts';
import type { SpendTotals } from '../cost/spend.ts';
import { byCost, type Totals, totalsBy, totalsOf, useByModel } from './figures.ts';
import type { Grouping } from './groupings.ts';
import { type LedgerEntry, selectEntries } from './ledger.ts';
import { type Period, periodBefore, periodOf } from './period.ts';

export interface ReportOptions {
  since?: string;
  until?: string;
  by?: Grouping;
  /** The `url` setting. */
  site?: string;
  now: number;
}

/** Something that a session did or left, and where it shows. */
export interface Listed {
  text: string;
  day: string;
  session: string;
  project: string;
  person?: string;
  url: string;
}

export interface ReportedStruggle extends Pick<Struggle, 'message' | 'agents' | 'calls' | 'costUsd'> {
  kind: SnagKind;
  /** The command or tool that failed. */
  command?: string;
  sessions: string[];
  activeMs?: number;
  /** Empty where nothing has worked twice. */
  fix: string;
  /** A line for AGENTS.md. */
  advice: string;
  /** The first call of each time that it happened, newest first. */
  evidence: string[];
}

export interface Report extends Period {
  schema: 'sessionbook.report/1';
  totals: Totals;
  previous: Period & { totals: Totals };
  by: Grouping;
  groups: (SpendTotals & Partial<Totals> & { name: string; sessions: number })[];
  /** The largest change first. */
  finished: (Listed & { lines: number })[];
  commits: (Listed & { hash?: string })[];
  pullRequests: (Listed & { pullRequest?: string })[];
  open: (Listed & { kind: OpenItem['kind'] })[];
  struggles: ReportedStruggle[];
}

const MOST_STRUGGLES = 20;
const MOST_EVIDENCE = 10;

function groupsOf(entries: LedgerEntry[], by: Grouping): Report['groups'] {
  const groups = by === 'model' ? useByModel(entries) : totalsBy(entries, by);
  // People are never ranked.
  return groups.sort(by === 'person' ? (a, b): number => a.name.localeCompare(b.name, 'en') : byCost);
}

function reportedStruggle(struggle: Struggle, site: string | undefined): ReportedStruggle {
  const { kind, message, subject, sessions, agents, calls, ms, costUsd, hits } = struggle;
  const { fix, advice } = describeStruggle(struggle, 'en');
  const evidence = hits
    .slice(0, MOST_EVIDENCE)
    .map(({ session, snag }) => hostedUrl(site, linkTo(snag.places[0] ?? '', session.id).url));
  const ids = sessions.map(({ id }) => id);
  return {
    kind,
    message,
    command: subject,
    sessions: ids,
    agents,
    calls,
    activeMs: ms,
    costUsd,
    fix,
    advice,
    evidence,
  };
}

export function reportOf(ledger: LedgerEntry[], options: ReportOptions): Report {
  const { since = '7d', until = 'today', by = 'project', site, now } = options;
  const period = periodOf(since, until, now);
  const before = periodBefore(period, now);
  const entries = selectEntries(ledger, period);
  const newestFirst = entries.toSorted((a, b) => b.day.localeCompare(a.day));

  function listed<Kind extends MilestoneKind, More>(
    kind: Kind,
    more: (detail: Details[Kind]) => More,
  ): (Listed & More)[] {
    return newestFirst.flatMap(({ day, session: { id, project, person, title }, milestones = [] }) =>
      milestones
        .filter((each) => each[0] === kind)
        .map((milestone) => ({
          text: milestone[1] || (kind === 'finished' || kind === 'pull-request' ? title : ''),
          ...more(milestone[3] as Details[Kind]),
          day,
          session: id,
          project,
          person: person || undefined,
          url: hostedUrl(site, linkTo(milestone[2], id).url),
        })),
    );
  }

  return {
    schema: 'sessionbook.report/1',
    ...period,
    totals: totalsOf(entries),
    previous: { ...before, totals: totalsOf(selectEntries(ledger, before)) },
    by,
    groups: groupsOf(entries, by),
    finished: listed('finished', (lines) => ({ lines })).sort((a, b) => b.lines - a.lines),
    commits: listed('commit', (hash) => ({ hash: hash || undefined })),
    pullRequests: listed('pull-request', (url) => ({ pullRequest: url || undefined })),
    open: listed('open', (kind) => ({ kind })),
    struggles: strugglesOf(entries)
      .slice(0, MOST_STRUGGLES)
      .map((struggle) => reportedStruggle(struggle, site)),
  };
}
