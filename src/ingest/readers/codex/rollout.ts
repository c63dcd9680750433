// A rollout's lines in one shape, whichever generation of Codex wrote them.
import { AGENT_NAMES } from '../../../model/agents.ts';
import { archiveId } from '../../../system/id.ts';
import { asNumber, asObject, asString, asTime, isObject, type JsonObject } from '../json.ts';
import { readLines } from '../lines.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';

export const AGENT = 'codex';
export const AGENT_NAME = AGENT_NAMES[AGENT];

/** With `rolloutId`, the id of one rewind of the thread: see `Session.absorbs`. */
export const threadId = (id: string, rolloutId?: string): string => archiveId(AGENT, id, rolloutId);

export interface RolloutRecord {
  /** `GAP` stands for a damaged line. */
  type: unknown;
  payload: JsonObject;
  at?: number;
  ordinal?: number;
}

export function toRecord(record: JsonObject): RolloutRecord {
  const at = asTime(record.timestamp);
  if (isObject(record.payload)) {
    return { type: record.type, payload: record.payload, at, ordinal: asNumber(record.ordinal) };
  }
  // The earliest logs have no envelope.
  if (record.record_type) return { type: 'state', payload: record };
  const isHeader =
    record.type === undefined && at !== undefined && ('instructions' in record || 'git' in record);
  return { type: isHeader ? 'session_meta' : 'response_item', payload: record, at };
}

export const GAP = Symbol('gap');

export const gapRecord = (cause: string): RolloutRecord => ({ type: GAP, payload: { cause } });

export const readRollout = (file: LogFile, context: Pick<ReadContext, 'report'>): RolloutRecord[] =>
  Array.from(readLines(file), (line) =>
    'damage' in line ? gapRecord(reportGap(context, file, line).cause) : toRecord(line.record),
  );

/** What a `session_meta` says about where its thread comes from. */
export interface Lineage {
  id: string;
  parent?: string;
  forkedFrom?: string;
  /** The rollout whose ordinals below `end` come first. */
  base?: { id: string; end?: number };
}

export const spawnOf = (meta: JsonObject): JsonObject =>
  asObject(asObject(asObject(meta.source).subagent).thread_spawn);

export function lineageOf(meta: JsonObject): Lineage | undefined {
  const id = asString(meta.id);
  if (!id) return undefined;
  const root = asObject(meta.source).subagent ? meta.session_id : undefined;
  const parent = asString(spawnOf(meta).parent_thread_id ?? meta.parent_thread_id ?? root);
  const base = asObject(meta.history_base);
  const baseId = asString(base.thread_id);
  return {
    id,
    parent: parent === id ? undefined : parent,
    forkedFrom: asString(meta.forked_from_id),
    base: baseId ? { id: baseId, end: asNumber(base.end_ordinal_exclusive) } : undefined,
  };
}
