// Recognises rollouts, and puts each thread together with its subagents.
import { basename, dirname, join } from 'node:path';
import { fullPath } from '../files.ts';
import { readLines } from '../lines.ts';
import type { IdentifiedLog, LogFile, LogGroup, LogLine } from '../reader.ts';
import { AGENT, lineageOf, threadId, toRecord, type Lineage } from './rollout.ts';

interface Rollout extends Lineage {
  /** Set for a revert. */
  rolloutId?: string;
}

/** A rollout, or the list of thread ids and titles. */
export type Identity = Rollout | { titles: [string, string][] };

export interface RolloutPlan extends Rollout {
  title?: string;
  /** The rollouts that its history starts in, oldest first. */
  bases: { file: LogFile; id: string; end?: number }[];
  isBaseMissing: boolean;
  forkOrigin?: LogFile;
}

/** One for each of the group's files. */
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
    const { type, payload } = toRecord(line.record);
    const lineage = type === 'session_meta' ? lineageOf(payload) : undefined;
    if (lineage)
      return { ...lineage, rolloutId: lineage.base && (namedRollout ?? unnamedRevert(lineage, namedId)) };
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

/** The log's descendants, which may have started on a later day. */
export function relatives(log: Log, scan: (path: string, depth?: number) => Log[]): Log[] {
  if (!isRollout(log)) return [];
  const folder = dirname(log.file.path);
  const isDated = /[\\/]sessions[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/.test(folder);
  const nearby = isDated ? scan(join(folder, '../../..')) : scan(folder, 1);
  const children = Map.groupBy(nearby.filter(isRollout), ({ identity }) => identity.parent);
  const found = new Set(children.get(log.identity.id));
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
  const byId = new Map(bySize.map((log) => [log.identity.rolloutId ?? log.identity.id, log]));

  // Further copies of a thread get groups of their own: only reading tells which is the fuller.
  const rootOf = (log: RolloutLog): RolloutLog =>
    byId.get(log.identity.id) === log ? chain(log, ({ parent }) => byId.get(parent ?? '')).at(-1)! : log;
  return Array.from(Map.groupBy(rollouts, rootOf), ([root, members]) => {
    const family = members.toSorted((a, b) => Number(b === root) - Number(a === root));
    const plan = family.map((log) => ({ ...planOf(log, byId), title: titles.get(log.identity.id) }));
    return { agent: AGENT, files: family.map(({ file }) => file), plan };
  });
}

/** The log and those that `next` leads to, until it leads nowhere or in a circle. */
function chain(log: RolloutLog, next: (rollout: Rollout) => RolloutLog | undefined): RolloutLog[] {
  const logs = new Set([log]);
  for (const { identity } of logs) logs.add(next(identity) ?? log);
  return [...logs];
}

function planOf(log: RolloutLog, byId: Map<string, RolloutLog>): RolloutPlan {
  const { identity } = log;
  const history = chain(log, ({ base }) => byId.get(base?.id ?? ''));
  const bases = history.slice(1).map(({ file, identity: { id, rolloutId } }, index) => ({
    file,
    id: threadId(id, rolloutId),
    end: history[index]!.identity.base!.end,
  }));
  const isCopied = identity.forkedFrom !== identity.id && !identity.base && !identity.parent;
  return {
    ...identity,
    bases: bases.reverse(),
    isBaseMissing: history.at(-1)!.identity.base !== undefined,
    forkOrigin: isCopied ? byId.get(identity.forkedFrom ?? '')?.file : undefined,
  };
}
