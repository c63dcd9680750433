// Where DSH keeps its logs, and which of them belong together.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { fullPath } from '../files.ts';
import { asNumber, asString, isObject } from '../json.ts';
import type { IdentifiedLog, LogFile, LogGroup, LogLine, Problem } from '../reader.ts';

export const AGENT = 'dsh';

export interface Identity {
  id: string;
  version: number;
  /** The session that started this one, if it is a subagent. */
  parent?: string;
}

type Log = IdentifiedLog<Identity>;

/** The identity of each of the group's files. */
export type Plan = Identity[];

/** The format version in a file name that DSH chose, and undefined for any other name. */
export function generationOf(name: string): number | undefined {
  const match = /^session(?:\.v([1-9]\d*))?\.jsonl(?:\.zstd)?$/.exec(name);
  return match ? Number(match[1] ?? 0) : undefined;
}

export function home(env: NodeJS.ProcessEnv): string {
  const userHome = env.HOME || env.USERPROFILE || homedir();
  return resolve((env.DSH_HOME?.trim() || '~/.dsh').replace(/^~(?=$|[\\/])/, () => userHome));
}

export function logFolders(folder: string, names: string[]): string[] | undefined {
  if (basename(folder) === '.dsh' || names.includes('.credentials.yaml')) return ['sessions'];
  if (!names.includes('sessions')) return undefined;
  if (folder === home(process.env)) return ['sessions'];
  // A copy of a home may have gained other logs, but a log that was uploaded to a chat is not one of them.
  const isCopy = names.includes('attachments') && existsSync(join(folder, 'attachments', 'v1'));
  return isCopy ? names.filter((name) => name !== 'attachments') : undefined;
}

export function identify(lines: Iterable<LogLine>, file: LogFile): Identity | undefined {
  for (const line of lines) {
    if ('damage' in line) continue;
    const { type, id, version, createdAt, origin, parentSession, seq, data } = line.record;
    if (type === 'session' && typeof id === 'string' && typeof createdAt === 'number') {
      const parent = origin === 'subagent' ? asString(parentSession) : undefined;
      return { id, version: asNumber(version) ?? 0, parent };
    }
    // With the header lost, DSH's own layout still tells the id and the version.
    const path = fullPath(file);
    const [generation, folder] = [generationOf(basename(path)), basename(dirname(path))];
    const isEvent = typeof type === 'string' && typeof seq === 'number' && isObject(data);
    const isSessionFolder = /^(session-)?[\da-f-]{36}$/.test(folder);
    return isEvent && isSessionFolder && generation !== undefined
      ? { id: folder, version: generation }
      : undefined;
  }
  return undefined;
}

type ScanNearby = (path: string, depth: number) => Log[];

/** In a home the children have folders of their own; in an export they lie below, or beside the log. */
function logsNear({ file, identity }: Log, scan: ScanNearby): Log[] {
  const folder = dirname(file.path);
  const root = dirname(dirname(folder));
  if (!basename(file.path).startsWith('session')) return [];
  if (basename(root) === 'sessions') return scan(root, 3);
  if (basename(folder) === identity.id) return scan(dirname(folder), 2);
  return [...scan(folder, 1), ...scan(join(folder, 'subagents'), 2)];
}

export function relatives(log: Log, scan: ScanNearby): Log[] {
  const byParent = Map.groupBy(logsNear(log, scan), ({ identity }) => identity.parent);
  const ids = new Set([log.identity.id]);
  const found: Log[] = [];
  for (const id of ids) {
    for (const child of byParent.get(id) ?? []) {
      ids.add(child.identity.id);
      found.push(child);
    }
  }
  return found;
}

interface PlacedLog extends Log {
  folder: string;
}

export function discover(logs: Log[], report: (problem: Problem) => void): LogGroup<Plan>[] {
  const placed = logs.map((log) => ({ ...log, folder: dirname(fullPath(log.file)) }));
  warnOfDatabases(placed, report);
  const copies = Map.groupBy(placed, ({ folder, identity }) => `${folder}\0${identity.id}`);
  const current = [...copies.values()].flatMap(newestGeneration);
  const byId = Map.groupBy(current, ({ identity }) => identity.id);
  const childrenOf = Map.groupBy(current, (log) =>
    log.identity.parent === undefined ? undefined : nearest(log, byId.get(log.identity.parent) ?? []),
  );

  const grouped = new Set<PlacedLog>();
  // Logs that name each other as parents have no root, so any log still left starts a group.
  return [...(childrenOf.get(undefined) ?? []), ...current].flatMap((root) => {
    if (grouped.has(root)) return [];
    const family = [root];
    grouped.add(root);
    for (const log of family) {
      for (const child of childrenOf.get(log) ?? []) {
        if (!grouped.has(child)) family.push(child);
        grouped.add(child);
      }
    }
    return { agent: AGENT, files: family.map(({ file }) => file), plan: family.map((log) => log.identity) };
  });
}

/** Resuming an old session writes a new-format copy, and leaves the old file to go stale. */
function newestGeneration(copies: PlacedLog[]): PlacedLog[] {
  if (copies.length === 1) return copies;
  // In a session's own folder, a file of another name is a backup or a migration under way.
  const official = copies.filter(
    ({ file, folder, identity }) =>
      basename(folder) === identity.id && generationOf(basename(fullPath(file))) !== undefined,
  );
  const candidates = official.length > 0 ? official : copies;
  const newest = candidates.reduce((version, { identity }) => Math.max(version, identity.version), -Infinity);
  return candidates.filter(({ identity }) => identity.version === newest);
}

/** Of the copies of a parent, the one in the same folder, export or home. */
function nearest(child: PlacedLog, parents: PlacedLog[]): PlacedLog | undefined {
  for (let up = 0, folder = child.folder; up <= 2; up++, folder = dirname(folder)) {
    const parent =
      parents.find((log) => log !== child && log.folder === folder) ??
      parents.find((log) => log !== child && log.folder.startsWith(folder + sep));
    if (parent) return parent;
  }
  return undefined;
}

function warnOfDatabases(logs: PlacedLog[], report: (problem: Problem) => void): void {
  for (const root of new Set(logs.map(({ folder }) => dirname(dirname(folder))))) {
    const file = join(root, '.segments', 'sessions.sqlite');
    if (!existsSync(file)) continue;
    const message =
      'DSH keeps sessions in this database, which Sessionbook cannot read, so the logs beside it may be out of date. Use /export in DSH and import the ZIP.';
    report({ severity: 'note', file, message });
  }
}
