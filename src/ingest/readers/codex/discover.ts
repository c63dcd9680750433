// Recognises rollouts, and puts each thread together with its subagents.
import { basename, dirname, join } from 'node:path';
import { fullPath } from '../files.ts';
import { readLines } from '../lines.ts';
import type { IdentifiedLog, LogFile, LogGroup, LogLine } from '../reader.ts';
import { AGENT, lineageOf, toRecord, type Lineage } from './rollout.ts';

interface Rollout extends Lineage {
  /** Set for a rewind, which Codex calls a revert. */
  rolloutId?: string;
  startedAt?: number;
}

/** A rollout, or the list of thread ids and titles. */
export type Identity = Rollout | { titles: [string, string][] };

/** A rollout's part in a thread's history. */
export interface Segment {
  file: LogFile;
  /** The rollout's own id. */
  key: string;
  thread: string;
  /** The first ordinal that the history does not take. */
  end?: number;
}

export interface RolloutPlan extends Rollout {
  title?: string;
  /** Other threads' rollouts that its history starts in, oldest first. */
  bases: Segment[];
  /** The keys of the thread's own rollouts, oldest first. Each rewind starts one. */
  own: string[];
  /** What the latest rollout builds on, and so no rewind has withdrawn. */
  standing: Segment[];
  isBaseMissing: boolean;
  forkOrigin?: LogFile;
}

/** One for each thread, in the order of the group's files. */
export type Plan = RolloutPlan[];

type Log = IdentifiedLog<Identity>;
type RolloutLog = IdentifiedLog<Rollout>;

const isRollout = (log: Log): log is RolloutLog => 'id' in log.identity;

const NAME = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-([\w-]+?)(?:_([\da-f-]{36}))?\.jsonl/;

export function identify(lines: Iterable<LogLine>, file: LogFile): Identity | undefined {
  const [, namedId, namedRollout] = NAME.exec(basename(fullPath(file))) ?? [];
  for (const line of lines) {
    // With its first line lost, only the name tells which thread this is.
    if ('damage' in line && namedId) return { id: namedId, rolloutId: namedRollout };
    if ('damage' in line) continue;
    if (typeof line.record.thread_name === 'string') return { titles: readTitles(file) };
    const { type, payload, at } = toRecord(line.record);
    const lineage = type === 'session_meta' ? lineageOf(payload) : undefined;
    if (lineage) {
      const rolloutId = namedRollout ?? (lineage.base && unnamedRevert(lineage, namedId));
      return { ...lineage, rolloutId, startedAt: at };
    }
    return namedId && payload !== line.record ? { id: namedId, rolloutId: namedRollout } : undefined;
  }
  return undefined;
}

/** A revert's own id is only in its file name. Without that, the place it branches from stands in. */
function unnamedRevert(
  { id, base, forkedFrom, parent }: Lineage,
  namedId: string | undefined,
): string | undefined {
  const isRevert = base!.id === id || (!namedId && !forkedFrom && !parent);
  return isRevert ? `${base!.id}:${base!.end}` : undefined;
}

function readTitles(file: LogFile): [string, string][] {
  const titles = new Map<string, string>();
  for (const line of readLines(file)) {
    const { id, thread_name: title } = 'record' in line ? line.record : ({} as Record<string, unknown>);
    if (typeof id === 'string' && typeof title === 'string') titles.set(id, title);
  }
  return [...titles];
}

/** The thread's rewinds and descendants, which may have started on a later day. */
export function relatives(log: Log, scan: (path: string, depth?: number) => Log[]): Log[] {
  if (!isRollout(log)) return [];
  const folder = dirname(log.file.path);
  const isDated = /[\\/]sessions[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/.test(folder);
  const nearby = isDated ? scan(join(folder, '../../..')) : scan(folder, 1);
  const children = Map.groupBy(nearby.filter(isRollout), ({ identity }) => identity.parent);
  const isSameThread = (other: RolloutLog): boolean =>
    other.identity.id === log.identity.id && keyOf(other) !== keyOf(log);
  const found = new Set([
    ...nearby.filter(isRollout).filter(isSameThread),
    ...(children.get(log.identity.id) ?? []),
  ]);
  for (const { identity } of found) for (const child of children.get(identity.id) ?? []) found.add(child);
  return [...found];
}

export function discover(logs: Log[]): LogGroup<Plan>[] {
  const titles = new Map(logs.flatMap(({ identity }) => ('titles' in identity ? identity.titles : [])));
  const paths = new Set(logs.map(({ file }) => fullPath(file)));
  const isReplaced = ({ file }: Log): boolean =>
    fullPath(file).endsWith('.zst') && paths.has(fullPath(file).slice(0, -4));
  const rollouts = logs.filter(isRollout).filter((log) => !isReplaced(log));
  const bySize = rollouts.toSorted((a, b) => a.file.size - b.file.size);
  const byKey = new Map(bySize.map((log) => [keyOf(log), log]));
  const threads = Map.groupBy([...byKey.values()].sort(byAge), ({ identity }) => identity.id);
  const latestOf = (id: string | undefined): RolloutLog | undefined => threads.get(id ?? '')?.at(-1);
  const latest = rollouts.filter((log) => keyOf(log) === keyOf(latestOf(log.identity.id)!));

  // Further copies of a thread get groups of their own: only reading tells which is the fuller.
  const rootOf = (log: RolloutLog): RolloutLog =>
    latestOf(log.identity.id) === log ? chain(log, ({ parent }) => latestOf(parent)).at(-1)! : log;
  return Array.from(Map.groupBy(latest, rootOf), ([root, members]) => {
    const family = members.toSorted((a, b) => Number(b === root) - Number(a === root));
    const owns = family.map((log) => threads.get(log.identity.id)!.with(-1, log));
    const plan = owns.map((own) => ({ ...planOf(own, byKey), title: titles.get(own[0]!.identity.id) }));
    return { agent: AGENT, files: owns.flat().map(({ file }) => file), plan };
  });
}

const keyOf = ({ identity }: RolloutLog): string => identity.rolloutId ?? identity.id;

/** A thread's first rollout, then its rewinds in the order they were made. */
const byAge = (a: RolloutLog, b: RolloutLog): number =>
  Number(a.identity.rolloutId !== undefined) - Number(b.identity.rolloutId !== undefined) ||
  (a.identity.startedAt ?? 0) - (b.identity.startedAt ?? 0) ||
  Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b));

/** The log and those that `next` leads to, until it leads nowhere or in a circle. */
function chain(log: RolloutLog, next: (rollout: Rollout) => RolloutLog | undefined): RolloutLog[] {
  const logs = new Set([log]);
  for (const { identity } of logs) logs.add(next(identity) ?? log);
  return [...logs];
}

const segmentOf = (log: RolloutLog, end?: number): Segment => ({
  file: log.file,
  key: keyOf(log),
  thread: log.identity.id,
  end,
});

function planOf(own: RolloutLog[], byKey: Map<string, RolloutLog>): RolloutPlan {
  const historyOf = (log: RolloutLog): RolloutLog[] => chain(log, ({ base }) => byKey.get(base?.id ?? ''));
  const segmentsOf = (history: RolloutLog[]): Segment[] =>
    history.map((log, index) => segmentOf(log, history[index - 1]?.identity.base!.end));
  const { identity } = own[0]!;
  const standing = historyOf(own.at(-1)!);
  const isCopied = identity.forkedFrom !== identity.id && !identity.base && !identity.parent;
  return {
    ...identity,
    bases: segmentsOf(historyOf(own[0]!)).slice(1).reverse(),
    own: own.map(keyOf),
    standing: segmentsOf(standing),
    isBaseMissing: standing.at(-1)!.identity.base !== undefined,
    forkOrigin: isCopied ? byKey.get(identity.forkedFrom ?? '')?.file : undefined,
  };
}
