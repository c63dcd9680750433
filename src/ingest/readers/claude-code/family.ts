// Reads a session with its subagents, and ties each subagent to the call that started it.
import type { Session } from '../../../model/session.ts';
import type { ToolCall } from '../../../model/step.ts';
import { callsOf, stepsOf } from '../../../model/walk.ts';
import { asString, type JsonObject } from '../json.ts';
import type { LogGroup, ReadContext } from '../reader.ts';
import { withTurns } from '../transcript.ts';
import type { Plan } from './discover.ts';
import { readLog } from './log.ts';
import { readMeta } from './side-files.ts';

export function readFamily({ files, plan }: LogGroup<Plan>, context: ReadContext): Session[] {
  const metas = new Map<Session, JsonObject>();
  const sessions = files.slice(0, plan.logs).flatMap((file) => {
    const found = readLog(file, plan.summaries, context);
    const [main, subagent] = found;
    if (subagent && main!.turns.length === 0) metas.set(subagent, readMeta(file));
    return withTurns(found, file, context);
  });
  if (metas.size > 0) applyMetas(sessions, metas);
  linkByCallId(sessions);
  linkSubagents(sessions);
  return sessions.filter((session) => !isHousekeeping(session));
}

/** The calls that happened in this session. */
const ownCalls = ({ turns }: Session): ToolCall[] =>
  turns
    .flatMap((turn) => (turn.inherited ? [] : stepsOf(turn)))
    .flatMap((step) => (step.inherited ? [] : callsOf(step)));

function applyMetas(sessions: Session[], metas: Map<Session, JsonObject>): void {
  const calls = Map.groupBy(sessions.flatMap(ownCalls), ({ sourceId }) => sourceId);
  for (const [session, meta] of metas) {
    session.title = asString(meta.description);
    session.preset = asString(meta.agentType);
    session.parentCall = asString(meta.toolUseId);
    const call = calls.get(session.parentCall ?? '')?.[0];
    if (call && !call.subagents?.includes(session.id)) (call.subagents ??= []).push(session.id);
  }
}

/** In stream-json, a subagent has no id but that of its call. */
function linkByCallId(sessions: Session[]): void {
  const ids = new Map(sessions.flatMap(({ parent, sourceId, id }) => (parent ? [[sourceId, id]] : [])));
  if (ids.size === 0) return;
  for (const call of sessions.flatMap(ownCalls)) {
    const id = ids.get(call.sourceId ?? '');
    if (id) call.subagents = [id];
  }
}

function linkSubagents(sessions: Session[]): void {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  // Going down from the main session, so that no log can make a subagent its own ancestor.
  const placed = new Set<string>();
  const named = new Set(sessions.flatMap(ownCalls).flatMap(({ subagents }) => subagents ?? []));
  const order = new Set(sessions.filter(({ id, parent }) => !parent || !named.has(id)));
  const adoptChildren = (session: Session): void => {
    placed.add(session.id);
    for (const { card, sourceId, subagents } of ownCalls(session)) {
      if (!subagents || (card.kind === 'delegate' && card.followUp)) continue;
      for (const id of subagents.filter((named) => !placed.has(named))) {
        placed.add(id);
        (session.children ??= []).push(id);
        const child = byId.get(id);
        if (!child) continue;
        child.parent = session.id;
        child.parentCall = sourceId;
        if (card.kind === 'delegate')
          [child.title, child.preset] = [child.title ?? card.description, child.preset ?? card.role];
        order.add(child);
      }
    }
  };
  for (const session of order) adoptChildren(session);
}

/** Claude Code runs agents of its own, to warm up its cache, compact or suggest a prompt. */
function isHousekeeping({ parent, parentCall, sourceId, turns }: Session): boolean {
  if (parent === undefined || parentCall !== undefined) return false;
  if (/^a(compact|prompt_suggestion)-/.test(sourceId)) return true;
  const entries = turns.flatMap((turn) => turn.entries);
  const [first] = entries;
  if (first?.type === 'prompt') return first.text === 'Warmup';
  return entries.length === 1 && first?.type === 'step' && callsOf(first).length === 0;
}
