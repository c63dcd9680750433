// The history of files across sessions. Pure, and free of Node and zod: the browser uses it too.
import { sessionUrl } from '../../model/anchor.ts';
import type { TestFact } from '../../model/journal.ts';
import type { Summary } from './summary.ts';
import type { FileWork, FamilyAnchor, Touch, TouchKind } from './touches.ts';

/** A digest, or as much of one as history needs. */
export interface HistorySource {
  summary: Pick<Summary, 'id' | 'title' | 'project' | 'person' | 'agentName' | 'startedAt'>;
  work?: FileWork;
}

export interface CallLink {
  /** The session or subagent whose page has the anchor. */
  session: string;
  anchor: string;
  /** From the site root. */
  url: string;
}

export interface FileEvent {
  kind: TouchKind;
  /** Absent for a read. `move` is on the path that the file left. */
  action?: Touch[4];
  added: number;
  removed: number;
  time?: number;
  /** The listed session, also where one of its subagents made the call. */
  session: HistorySource['summary'];
  call: CallLink;
  /** Which of the call's changes it is. */
  part: number;
  /** What was asked. For a turn that only says "continue", the request that it continues; after a prompt typed mid-turn, that prompt. */
  request: CallLink & { text: string };
  /** The first test run after the change, in the same session. */
  nextTest?: CallLink & Pick<TestFact, 'result' | 'command'>;
}

export function linkTo(place: FamilyAnchor, root: string): CallLink {
  const [anchor = '', session = root] = place.split('#').reverse();
  return { session, anchor, url: sessionUrl(session, anchor) };
}

function eventOf(touch: Touch, session: HistorySource['summary'], { requests, tests }: FileWork): FileEvent {
  const [kind, place, request, seconds, action, added = 0, removed = 0, test = -1, part = 0] = touch;
  const run = tests[test];
  return {
    kind,
    action,
    added,
    removed,
    session,
    part,
    time: seconds ? seconds * 1000 : session.startedAt,
    call: linkTo(place, session.id),
    request: { ...linkTo(request, session.id), text: requests[request] ?? '' },
    nextTest: run && { ...linkTo(run[2], session.id), result: run[0], command: run[1] },
  };
}

/** Everything that happened to one file, newest first. Its path is exact: `findFiles` takes a part. */
export function fileHistory(sources: HistorySource[], project: string, path: string): FileEvent[] {
  return sources
    .flatMap(({ summary, work }) => {
      const touches = summary.project === project && work?.files.find(([name]) => name === path)?.[1];
      return work && touches ? touches.map((touch) => eventOf(touch, summary, work)) : [];
    })
    .reverse()
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}
