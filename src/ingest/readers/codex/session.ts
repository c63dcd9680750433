// One thread as a session, with the history that it inherits or withdrew marked as such.
import type { Session } from '../../../model/session.ts';
import type { ToolCall } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import { callsOf, stepsOf } from '../../../model/walk.ts';
import { fullPath } from '../files.ts';
import { asNumber, asObject, asString, asTime, flag, nonEmpty, type JsonObject } from '../json.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { tagText } from '../tags.ts';
import { textsOf } from './content.ts';
import { Conversation } from './conversation.ts';
import type { RolloutPlan, Segment } from './discover.ts';
import { eventOf } from './events.ts';
import {
  AGENT,
  AGENT_NAME,
  gapRecord,
  readRollout,
  spawnOf,
  threadId,
  type RolloutRecord,
} from './rollout.ts';
import type { Turns } from './turns.ts';

/** For other sessions' logs, whose problems are reported where they are read themselves. */
const SILENT: ReadContext = { report() {}, keepImage: () => undefined };

export function readSession(files: LogFile[], plan: RolloutPlan, context: ReadContext): Session {
  const own = files.map((file) => readRollout(file, context));
  const records = own.flat();
  const header = records.find(({ type, payload }) => type === 'session_meta' && payload.id === plan.id);
  const meta = header?.payload ?? {};
  const { subagent } = asObject(meta.source);
  const conversation = new Conversation(plan.parent || subagent ? 'agent' : 'human', context);
  if (plan.isBaseMissing) {
    const cause = 'The session starts in another log, which was not found';
    context.report({
      severity: 'note',
      file: fullPath(files[0]!),
      message: `${cause}. Import both together to see all of it.`,
    });
    conversation.read([gapRecord(cause)]);
    conversation.meter.forget();
  }
  for (const base of plan.bases) readSegment(conversation, base.key, baseRecords(base), plan);
  const baseTurns = conversation.turns.transcript.turns.length;
  for (const [index, key] of plan.own.entries()) {
    if (index > 0) conversation.meter.forget();
    readSegment(conversation, key, own[index]!, plan);
  }
  markInherited(conversation.turns, baseTurns, plan, meta);

  const turns = conversation.turns.transcript.finish();
  // A copy simply stops where its thread was forked.
  for (const turn of conversation.turns.cutOff) if (!turn.inherited) turn.end = 'interrupted';
  const git = asObject(meta.git);
  const renamed = records.map(eventOf).findLast((event) => event?.kind === 'thread_name_updated');
  const origin = plan.bases.at(-1)?.thread ?? plan.forkedFrom ?? (plan.rolloutId ? undefined : plan.base?.id);
  const task = asString(spawnOf(meta).agent_path ?? meta.agent_path)
    ?.split('/')
    .at(-1);
  return {
    id: threadId(plan.id),
    sourceId: plan.id,
    agent: AGENT,
    agentName: AGENT_NAME,
    agentVersion: asString(meta.cli_version),
    title: asString(renamed?.fields.thread_name) || plan.title || task,
    cwd: asString(meta.cwd) ?? laterCwd(records),
    repository: asString(git.repository_url),
    branch: asString(git.branch),
    preset: asString(spawnOf(meta).agent_role ?? meta.agent_role ?? asObject(subagent).other ?? subagent),
    startedAt: asTime(meta.timestamp) ?? records.find(({ at }) => at)?.at,
    parent: plan.parent && threadId(plan.parent),
    children: nonEmpty([...new Set(spawnsOf(turns).flatMap((call) => call.subagents ?? []))]),
    forkedFrom: origin ? threadId(origin) : undefined,
    absorbs: nonEmpty(plan.own.flatMap((key) => (key === plan.id ? [] : threadId(plan.id, key)))),
    // A child whose `source` does not call it a subagent counts as an ordinary thread.
    counts: { tasks: flag(plan.parent && !subagent) },
    unknown: conversation.unknown.counts(),
    turns,
  };
}

export const spawnsOf = (turns: Turn[]): ToolCall[] =>
  turns
    .flatMap((turn) => (turn.inherited ? [] : stepsOf(turn)))
    .flatMap(callsOf)
    .filter(({ card }) => card.kind === 'delegate' && !card.followUp);

function baseRecords({ file, end = Infinity }: Segment): RolloutRecord[] {
  const records = readRollout(file, SILENT);
  const cut = records.findIndex(({ ordinal }) => ordinal !== undefined && ordinal >= end);
  return cut < 0 ? records : records.slice(0, cut);
}

/** Marks the turns that a later rewind withdrew. Turns from before a missing rollout cannot be judged. */
function readSegment(
  conversation: Conversation,
  key: string,
  records: RolloutRecord[],
  plan: RolloutPlan,
): void {
  const { transcript, starts } = conversation.turns;
  const first = transcript.turns.length;
  conversation.read(records);
  const standing = plan.standing.find((segment) => segment.key === key);
  const end = standing || plan.isBaseMissing ? (standing?.end ?? Infinity) : 0;
  for (const turn of transcript.turns.slice(first)) {
    if ((starts.get(turn)!.record.ordinal ?? 0) >= end) turn.abandoned = true;
  }
}

function laterCwd(records: RolloutRecord[]): string | undefined {
  for (const { type, payload } of records) {
    const environment = textsOf(payload.content).find((text) => text.startsWith('<environment_context>'));
    const cwd = type === 'turn_context' ? asString(payload.cwd) : environment && tagText(environment, 'cwd');
    if (cwd) return cwd;
  }
  return undefined;
}

/** The creation time in a version 7 UUID, as hex digits that sort. */
const timeIn = (id: string | undefined): string | undefined =>
  /^[\da-f]{8}-[\da-f]{4}(?=-7)/.exec(id ?? '')?.[0];

const promptOf = (turn: Turn | undefined): string | undefined =>
  turn?.entries.find((entry) => entry.type === 'prompt')?.text;

/** Inherited turns come first, so the marking stops at the first that is the thread's own. */
function markInherited({ starts }: Turns, baseTurns: number, plan: RolloutPlan, meta: JsonObject): void {
  const firstOwnOrdinal = asNumber(meta.subagent_history_start_ordinal);
  const createdAt = timeIn(plan.id);
  let origin: Turns | undefined;
  for (const [turn, { record, turnId }] of starts) {
    const startedAt = timeIn(turnId);
    if (turn.number <= baseTurns) turn.inherited = true;
    else if (firstOwnOrdinal !== undefined && record.ordinal !== undefined)
      turn.inherited = flag(record.ordinal < firstOwnOrdinal);
    else if ((plan.forkedFrom || plan.parent) && createdAt && startedAt)
      turn.inherited = flag(startedAt < createdAt);
    else if (plan.forkOrigin) {
      origin ??= readOrigin(plan.forkOrigin);
      const twin = origin.transcript.turns[turn.number - 1];
      turn.inherited = flag(
        twin && origin.starts.get(twin)!.turnId === turnId && promptOf(twin) === promptOf(turn),
      );
    }
    if (!turn.inherited) return;
    // What a subagent inherits from the root thread was typed by a person.
    if (spawnOf(meta).depth !== 1) continue;
    for (const entry of turn.entries) if (entry.type === 'prompt') entry.from = 'human';
  }
}

function readOrigin(file: LogFile): Turns {
  const conversation = new Conversation('human', SILENT);
  conversation.read(readRollout(file, SILENT));
  return conversation.turns;
}
