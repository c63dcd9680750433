// A session as the lists show it. Free of Node and zod: the browser uses it too.
import type { Outcome } from '../../model/journal.ts';
import type { ListedDigest } from './digest.ts';
import type { Refs } from './refs.ts';

/** Where the home page finds every row, from the site root. */
export const ROWS_PATH = 'rows.json';

/** See `stripOf`. */
export const STRIP_CELLS = 28;
export const MARKS = { edit: 1, failure: 2, commit: 4 } as const;

export interface Row extends Refs {
  id: string;
  title: string;
  project: string;
  /** Empty where nobody is credited. */
  person: string;
  agent: string;
  agentName: string;
  /** Its subagents' too. An empty one stands for tokens that the log credits to no model. */
  models: string[];
  /** When it started, in UTC, such as 2026-03-14; empty where the log has no time. */
  day: string;
  /** The other days on which it did something. */
  otherDays?: string[];
  outcome: Outcome;
  open: number;
  activeMs?: number;
  files: number;
  added: number;
  removed: number;
  strip: string;
  /** Names of the commands that failed. */
  failed: string[];
}

const END_OF_YEAR_9999 = 253_402_300_800_000;

export const dayOf = (time: number | undefined): string =>
  time !== undefined && time >= 0 && time < END_OF_YEAR_9999 ? new Date(time).toISOString().slice(0, 10) : '';

export function rowOf({ summary, work }: ListedDigest): Row {
  const { id, title, project, person = '', agent, agentName, outcome, totals } = summary;
  const { tags, branches, commits, pullRequests } = summary;
  const { open, activeMs, files, added, removed } = totals;
  const failed = work.days.flatMap(({ commands }) => commands).filter(([, , failures]) => failures > 0);
  const day = dayOf(summary.startedAt);
  const otherDays = work.days.map((each) => each.day).filter((each) => each && each !== day);
  return {
    id,
    title,
    project,
    person,
    agent,
    agentName,
    tags,
    branches,
    commits,
    pullRequests,
    models: [
      ...new Set([...summary.models, ...work.days.flatMap(({ spend }) => spend.map(([model]) => model))]),
    ],
    day,
    otherDays: otherDays.length > 0 ? otherDays : undefined,
    outcome,
    open,
    activeMs,
    files,
    added,
    removed,
    strip: work.strip,
    failed: [...new Set(failed.map(([name]) => name))],
  };
}
