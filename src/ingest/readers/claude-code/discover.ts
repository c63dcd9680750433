// Recognises logs, and puts each session's files together.
import { basename, dirname, join, sep } from 'node:path';
import { fullPath, readChunks, readTail } from '../files.ts';
import { asString, isObject } from '../json.ts';
import { readLines } from '../lines.ts';
import type { IdentifiedLog, LogFile, LogGroup, LogLine } from '../reader.ts';
import { BOOKKEEPING } from './asides.ts';
import { isMessage } from './content.ts';
import { AGENT } from './ids.ts';
import { summaryOf, type LoggedTitle } from './log.ts';
import { metaFile, namesIn, ownFolders, savedOutputFiles, SUBAGENTS } from './side-files.ts';
import { toRecord } from './stream-json.ts';

export interface Identity {
  /** Absent in a file without conversation. */
  sessionId?: string;
  /** Set in a subagent's file. */
  agentId?: string;
  /** The titles that it holds for other sessions. */
  summaries: LoggedTitle[];
}

export interface Plan {
  /** How many of the group's files are logs. Side files follow them. */
  logs: number;
  summaries: LoggedTitle[];
}

type Log = IdentifiedLog<Identity>;

/** Like bookkeeping, these are written before anyone has said anything. */
const PREAMBLE = new Set<unknown>(['attachment', 'queue-operation', 'system']);

export function identify(lines: Iterable<LogLine>, file: LogFile): Identity | undefined {
  const path = fullPath(file);
  if (path.includes(join(SUBAGENTS, 'workflows')) && basename(path) === 'journal.jsonl')
    return { summaries: [] };
  const summaries: LoggedTitle[] = [];
  let isBookkeeping: boolean | undefined;
  for (const line of lines) {
    const record = 'record' in line ? toRecord(line.record) : {};
    const summary = summaryOf(record);
    if (summary) summaries.push(summary);
    const sessionId = asString(record.sessionId);
    if (isMessage(record) && sessionId && isObject(record.message)) {
      const agentId = record.isSidechain === true ? asString(record.agentId) : undefined;
      const isOwnId = agentId !== undefined || basename(path).includes(sessionId);
      return {
        sessionId: isOwnId ? sessionId : lastSessionId(file),
        agentId,
        summaries: foreign(summaries, file),
      };
    }
    isBookkeeping = isBookkeeping !== false && (BOOKKEEPING.has(record.type) || PREAMBLE.has(record.type));
  }
  return isBookkeeping ? { summaries } : undefined;
}

/** A resumed session starts with records under the id of the one it continues. */
function lastSessionId(file: LogFile): string | undefined {
  let sessionId: string | undefined;
  for (const line of readLines(file)) {
    if ('record' in line && isMessage(line.record))
      sessionId = asString(toRecord(line.record).sessionId) || sessionId;
  }
  return sessionId;
}

/** Leaves out a file's titles for itself, which would make every new log a change to its neighbours. */
function foreign(summaries: LoggedTitle[], file: LogFile): LoggedTitle[] {
  let remaining = summaries;
  const hasAllWith = (chunk: Buffer): boolean =>
    (remaining = remaining.filter(({ leaf }) => !chunk.includes(`"uuid":"${leaf}"`))).length === 0;
  // A title names the last message of its conversation, so the end of the file often settles it.
  if (summaries.length > 0 && !(file.member === undefined && hasAllWith(readTail(file))))
    readChunks(file).some(hasAllWith);
  return remaining;
}

const folderOf = ({ file }: Log): string => dirname(fullPath(file));

export function relatives(log: Log, scan: (path: string) => Log[]): Log[] {
  const { sessionId, agentId } = log.identity;
  if (sessionId === undefined || agentId !== undefined) return [];
  const beside = namesIn(folderOf(log)).filter((name) => /^agent-.+\.jsonl/.test(name));
  const inside = ownFolders(log.file, sessionId).map((name) => join(name, SUBAGENTS));
  return [...beside, ...inside]
    .flatMap((name) => scan(join(folderOf(log), name)))
    .filter(({ identity }) => identity.agentId !== undefined && identity.sessionId === sessionId);
}

/** Copies of a session each get a group: only reading them tells which is the fuller. */
export function discover(logs: Log[]): LogGroup<Plan>[] {
  const summaries = new Map<string, LoggedTitle[]>();
  for (const [folder, neighbours] of Map.groupBy(logs, folderOf)) {
    summaries.set(
      folder,
      neighbours.flatMap(({ identity }) => identity.summaries),
    );
  }
  const conversations = logs.filter(({ identity }) => identity.sessionId !== undefined);
  return [...Map.groupBy(conversations, ({ identity }) => identity.sessionId).values()]
    .flatMap(familiesOf)
    .map((family) => {
      const first = family[0]!;
      const metas = family.flatMap(({ file, identity }) => (identity.agentId && metaFile(file)) || []);
      const saved = savedOutputFiles(first.file, first.identity.sessionId!);
      return {
        agent: AGENT,
        files: [...family.map(({ file }) => file), ...metas, ...saved],
        plan: { logs: family.length, summaries: summaries.get(folderOf(first))! },
      };
    });
}

/** A title in one log changes the plan of every log beside it, but concerns only the one with its message. */
export function usesPlan({ files, plan }: LogGroup<Plan>): boolean {
  const leaves = new Set<unknown>(plan.summaries.map(({ leaf }) => leaf));
  const holdsLeaf = (file: LogFile): boolean =>
    readLines(file).some((line) => 'record' in line && leaves.has(line.record.uuid));
  return leaves.size > 0 && files.slice(0, plan.logs).some(holdsLeaf);
}

/** Each subagent joins the copy of its session that lies above it, or else the first that lacks it. */
function familiesOf(logs: Log[]): Log[][] {
  const isMain = ({ identity }: Log): boolean => identity.agentId === undefined;
  const families = logs.filter(isMain).map((main) => new Map([[main.identity.agentId, main]]));
  for (const log of logs.filter((candidate) => !isMain(candidate))) {
    const { agentId } = log.identity;
    const open = families.filter((family) => !family.has(agentId));
    const above = open.findLast((family) => {
      const main = family.get(undefined);
      return main && (folderOf(log) + sep).startsWith(folderOf(main) + sep);
    });
    const family = above ?? open[0];
    if (family) family.set(agentId, log);
    else families.push(new Map([[agentId, log]]));
  }
  return families.map((family) => [...family.values()]);
}
