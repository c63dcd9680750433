// Every time a family touched a file. Tuples, because an archive holds hundreds of thousands of them.
import { locateFile } from '../journal/files.ts';
import type { Act } from '../journal/acts.ts';
import { isScratch } from '../journal/scratch.ts';
import { servedRequests } from '../journal/served.ts';
import { append } from '../journal/work.ts';
import type { FileChange } from '../../model/card.ts';
import { changesOf } from '../../model/changes.ts';
import { oneLine } from '../../model/conversation.ts';
import type { Evidence, Journal, TestFact } from '../../model/journal.ts';
import type { ArchivedSession } from '../../model/session.ts';

/** `inferred` is an edit that only a shell command suggests; `failed` is one that was tried and did not apply. */
export type TouchKind = 'change' | 'inferred' | 'failed' | 'read';

/** An anchor, after `<subagent id>#` where it lies in a subagent. */
export type FamilyAnchor = string;

export type Touch = [
  kind: TouchKind,
  place: FamilyAnchor,
  /** The anchor of the request that it served. */
  request: string,
  /** Seconds since the epoch, or 0 where the log has no time. */
  time: number,
  action?: FileChange['action'] | 'move',
  added?: number,
  removed?: number,
  /** The key in `tests` of the next run, or -1. */
  test?: number,
  /** Which of the call's changes it is. */
  part?: number,
];

export interface FileWork {
  /** Paths are relative to the project where they lie inside it. Touches are in order. */
  files: [path: string, touches: Touch[]][];
  /** By anchor. */
  requests: Record<string, string>;
  tests: Record<number, [result: TestFact['result'], command: string, place: FamilyAnchor]>;
}

const COMMAND_LENGTH = 60;

export const placeOf = ({ session, anchor }: Evidence): FamilyAnchor =>
  session ? `${session}#${anchor}` : anchor;

type TouchDetail = [
  path: string,
  kind: TouchKind,
  action?: Touch[4],
  added?: number,
  removed?: number,
  part?: number,
];

function detailsOf({ call, session, edits }: Act, root: ArchivedSession): TouchDetail[] {
  const { card, status } = call;
  const locate = (path: string): string => locateFile(path, session, root.cwd);
  if (card.kind === 'read') return status === 'ok' ? [[locate(card.path), 'read']] : [];
  if (status === 'skipped') return [];
  if (status !== 'ok')
    return changesOf(card).map(({ path, action }, part) => [locate(path), 'failed', action, 0, 0, part]);
  return edits.flatMap(({ path, action, added, removed, inferred }, part): TouchDetail[] => {
    const edit: TouchDetail = [path, inferred ? 'inferred' : 'change', action, added, removed, part];
    const change = card.kind === 'edit' ? card.changes[part] : undefined;
    const from = change?.movedTo && locate(change.path);
    return from && from !== path ? [[from, 'change', 'move', 0, 0, part], edit] : [edit];
  });
}

export function fileWorkOf(acts: Act[], root: ArchivedSession, journal: Journal): FileWork {
  const servedBy = servedRequests(root.turns, journal);
  const files = new Map<string, Touch[]>();
  const requests: FileWork['requests'] = {};
  const tests: FileWork['tests'] = {};
  let untested: Touch[] = [];

  for (const [index, act] of acts.entries()) {
    const { call, turn, evidence, run } = act;
    const request = servedBy(act);
    const time = Math.floor((call.startedAt ?? call.endedAt ?? turn.startedAt ?? 0) / 1000);
    for (const [path, kind, action, added, removed, part] of detailsOf(act, root)) {
      if (!path || isScratch(path, root.cwd)) continue;
      const last = files.get(path)?.at(-1);
      // A file is often read in several pieces.
      if (kind === 'read' && last?.[0] === 'read' && last[2] === request.anchor) continue;
      const touch: Touch = [kind, placeOf(evidence), request.anchor, time];
      if (kind !== 'read') touch.push(action, added, removed, -1, part);
      if (kind === 'change' || kind === 'inferred') untested.push(touch);
      requests[request.anchor] = request.text;
      append(files, path, touch);
    }
    if (!run || untested.length === 0) continue;
    tests[index] = [run.fact.result, oneLine(run.fact.command, COMMAND_LENGTH), placeOf(run.fact.evidence)];
    for (const touch of untested) touch[7] = index;
    untested = [];
  }
  return { files: [...files], requests, tests };
}
