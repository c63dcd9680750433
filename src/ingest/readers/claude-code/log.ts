// One file, which holds a session's own conversation, its subagents', or both.
import { basename } from 'node:path';
import type { Session } from '../../../model/session.ts';
import { fullPath } from '../files.ts';
import { asNumber, asObject, asString, asTime, type JsonObject } from '../json.ts';
import { readLines } from '../lines.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { isMessage } from './content.ts';
import { Conversation } from './conversation.ts';
import { AGENT, AGENT_NAME, mainId, subagentId } from './ids.ts';
import { savedOutputsOf } from './side-files.ts';
import { addUnseenUsage, toRecord } from './stream-json.ts';

/** A title for the session that holds the record `leaf`. */
export interface LoggedTitle {
  leaf: string;
  text: string;
}

export function summaryOf({ type, leafUuid, summary }: JsonObject): LoggedTitle | undefined {
  if (type !== 'summary' || typeof leafUuid !== 'string' || typeof summary !== 'string') return undefined;
  return { leaf: leafUuid, text: summary };
}

interface Thread {
  conversation: Conversation;
  /** Set for a subagent. */
  agentId?: string;
  firstSessionId?: string;
  /** The session that `/branch` copied. */
  forkedFrom?: string;
  header: Pick<Session, 'agentVersion' | 'cwd' | 'branch' | 'startedAt'>;
}

/** The sessions in a file: its main one first, even if that has no turn. */
export function readLog(file: LogFile, foreignSummaries: LoggedTitle[], context: ReadContext): Session[] {
  let sessionId = '';
  const savedOutputs = savedOutputsOf(file, () => sessionId);
  const newThread = (agentId?: string): Thread => ({
    conversation: new Conversation(agentId === undefined ? 'human' : 'agent', context, savedOutputs),
    agentId,
    header: {},
  });
  const main = newThread();
  const subagents = new Map<string, Thread>();
  const sidechainOf = new Map<unknown, Thread>();
  const namedAgent = /^agent-(.+?)\.jsonl/.exec(basename(fullPath(file)))?.[1];
  let current = main;

  function threadOf(record: JsonObject): Thread {
    if (record.isSidechain !== true) return main;
    // Inline sidechains are interleaved, and have no id but their first record's.
    const followed = sidechainOf.get(record.parentUuid) ?? (record.parentUuid ? current : undefined);
    const agentId =
      asString(record.agentId) ?? namedAgent ?? followed?.agentId ?? asString(record.uuid) ?? '';
    const thread = subagents.get(agentId) ?? newThread(agentId);
    subagents.set(agentId, thread);
    if (record.uuid) sidechainOf.set(record.uuid, thread);
    return thread;
  }

  const summaries = [...foreignSummaries];
  let customTitle: string | undefined;
  let aiTitle: string | undefined;
  let totals: JsonObject = {};
  let lastMessage: JsonObject = {};
  for (const line of readLines(file)) {
    if ('damage' in line) {
      current.conversation.turns.transcript.add(reportGap(context, file, line));
      continue;
    }
    const record = toRecord(line.record);
    const thread = threadOf(record);
    if (isMessage(record)) {
      current = thread;
      lastMessage = record;
      if (thread === main || !main.firstSessionId) sessionId = asString(record.sessionId) || sessionId;
      noteHeader(thread, record);
    } else if (record.type === 'custom-title') customTitle = asString(record.customTitle);
    else if (record.type === 'ai-title') aiTitle = asString(record.aiTitle);
    else if (record.type === 'result' || record.type === 'cost-state')
      totals = { ...record, until: lastMessage.timestamp };
    else if (record.subtype === 'init') noteHeader(thread, record);
    const summary = summaryOf(record);
    if (summary) summaries.push(summary);
    thread.conversation.read(record);
  }
  const session = toSession(main, sessionId);
  session.title =
    customTitle || aiTitle || summaries.findLast(({ leaf }) => main.conversation.turns.holds(leaf))?.text;
  session.costUsd = asNumber(totals.total_cost_usd ?? totals.totalCostUSD);
  if (session.costUsd !== undefined) session.costUntil = asTime(totals.until);
  const sessions = [session, ...Array.from(subagents.values(), (thread) => toSession(thread, sessionId))];
  if (totals.type === 'result') addUnseenUsage(sessions, totals);
  return sessions;
}

function noteHeader(thread: Thread, record: JsonObject): void {
  const { header } = thread;
  thread.firstSessionId ??= asString(record.sessionId);
  thread.forkedFrom = asString(asObject(record.forkedFrom).sessionId) ?? thread.forkedFrom;
  header.cwd ??= asString(record.cwd) || undefined;
  header.startedAt ??= asTime(record.timestamp);
  header.branch = asString(record.gitBranch) || header.branch;
  header.agentVersion = asString(record.version) ?? header.agentVersion;
}

function toSession(
  { conversation, agentId, firstSessionId, forkedFrom, header }: Thread,
  sessionId: string,
): Session {
  const loggedUnder = firstSessionId ?? sessionId;
  const origin = forkedFrom ?? loggedUnder;
  const identity =
    agentId === undefined
      ? { id: mainId(sessionId), forkedFrom: origin === sessionId ? undefined : mainId(origin) }
      : { id: subagentId(agentId, loggedUnder), parent: mainId(loggedUnder) };
  const turns = conversation.finish(sessionId);
  return {
    ...identity,
    sourceId: agentId ?? sessionId,
    agent: AGENT,
    agentName: AGENT_NAME,
    ...header,
    startedAt: (turns[0]?.inherited && turns.find((turn) => !turn.inherited)?.startedAt) || header.startedAt,
    counts: { inherited: true },
    unknown: conversation.turns.unknown.counts(),
    turns,
  };
}
