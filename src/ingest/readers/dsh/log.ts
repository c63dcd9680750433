// One log, event by event.
import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { AGENT_NAMES } from '../../../model/agents.ts';
import { archiveId } from '../../../system/id.ts';
import type { Session } from '../../../model/session.ts';
import { fullPath } from '../files.ts';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  asTime,
  isObject,
  nonEmpty,
  type JsonObject,
} from '../json.ts';
import { readLines } from '../lines.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { imageReader } from './content.ts';
import { handlerOf } from './events.ts';
import { AGENT, generationOf, type Identity } from './layout.ts';
import { closeStream } from './model-messages.ts';
import { LogState } from './state.ts';
import { Surface } from './surface.ts';

export const AGENT_NAME = AGENT_NAMES[AGENT];
const NEWEST_VERSION = 4;

export interface ReadLog {
  session: Session;
  state: LogState;
}

export function readLog(file: LogFile, identity: Identity, context: ReadContext): ReadLog {
  const state = new LogState(identity, imageReader(file, context));
  const surface = new Surface();
  const note = (message: string, line?: number): void =>
    context.report({ severity: 'note', file: fullPath(file), line, message });
  let header: JsonObject | undefined;
  let seedLength: number | undefined;
  let nextSeq = 0;
  let rewoundAt: number | undefined;

  for (const line of readLines(file)) {
    if ('damage' in line) {
      state.timeline.add(reportGap(context, file, line));
      continue;
    }
    const row = line.record;
    if (row.type === 'session' && !header) {
      header = row;
      seedLength = asNumber(row.seedLength);
      continue;
    }
    const data = asObject(row.data);
    const seq = asNumber(row.seq ?? row.seq0) ?? nextSeq;
    if (seq < nextSeq) rewoundAt ??= line.line;
    const type = asString(row.type) ?? '';
    nextSeq = seq + (type.endsWith('-chunks') ? asArray(data.texts ?? data.args).length : 1);
    if (seedLength && seq >= seedLength) {
      state.inherit();
      seedLength = undefined;
    }
    const event = { row, data, time: asTime(row.time), replaces: isObject(row.surfaceOp) };
    const entry = handlerOf(type)(state, event);
    if (row.surfaceOp) surface.apply(row.surfaceOp, seq, entry ?? undefined);
  }
  closeStream(state);
  if (seedLength) state.inherit();
  state.calls.close();

  if (rewoundAt)
    note('Event numbers repeat: two DSH processes wrote this log. It was read in file order.', rewoundAt);
  if (identity.version > NEWEST_VERSION) {
    note(
      `Format ${identity.version} was read as format ${NEWEST_VERSION}. Update Sessionbook if parts are missing.`,
    );
  }
  if (hasNewerGeneration(file, identity)) {
    note('A newer-format log lies beside this one but was not read, so the session may be out of date.');
  }
  return { session: toSession(state, header ?? {}), state };
}

function toSession(state: LogState, header: JsonObject): Session {
  const { id, parent } = state.identity;
  const origin = asString(header.parentSession);
  return {
    id: archiveId(AGENT, id),
    sourceId: id,
    agent: AGENT,
    agentName: AGENT_NAME,
    // A subagent's own title event may be a copy of its parent's.
    title: parent === undefined ? state.title : asString(state.descriptor?.label),
    cwd: asString(header.cwd),
    preset: state.preset ?? asString(header.agentPreset),
    startedAt: asTime(header.createdAt),
    parent: parent === undefined ? undefined : archiveId(AGENT, parent),
    children: nonEmpty([...state.children.keys()].map((child) => archiveId(AGENT, child))),
    forkedFrom: origin && parent === undefined ? archiveId(AGENT, origin) : undefined,
    counts: { tasks: true, inherited: true },
    unknown: state.unknown.counts(),
    turns: state.timeline.close(),
  };
}

function hasNewerGeneration({ path, member }: LogFile, { id, version }: Identity): boolean {
  if (member !== undefined || version >= NEWEST_VERSION || basename(dirname(path)) !== id) return false;
  try {
    const own = generationOf(basename(path)) ?? version;
    return readdirSync(dirname(path)).some((name) => (generationOf(name) ?? 0) > own);
  } catch {
    return false;
  }
}
