// Looks into one group of logs, through its agent's ordinary reader.
import type { LogGroup, Problem } from '../../ingest/readers/reader.ts';
import { titleOf } from '../../model/conversation.ts';
import { isPrivate } from '../../model/private.ts';
import type { Session } from '../../model/session.ts';
import { lastActivity } from '../../model/stats.ts';
import { type SessionOutline, sessionOutline, turnKey } from '../store/marks.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { checkoutAt } from './git.ts';
import { readLocated } from './read-located.ts';
import { type Location, locationOf } from './location.ts';

/** A session that is no subagent. Its location is not redacted, and must not reach the store. */
export interface Sighting extends Pick<Session, 'id' | 'sourceId' | 'forkedFrom'> {
  /** The key of its first turn, which is where a resume or fork has its copies. */
  opensWith?: string | number;
  location: Location;
  /** Its folder is on this machine, so git has said all there is to know. */
  isHere: boolean;
  lastActive?: number;
  title?: string;
  /** It says `#private`. */
  private?: true;
  /** Only from a survey of the whole log. */
  outline?: SessionOutline;
}

/** How much of a log is read, least first. Details are titles and times, which a database tells without its turns. */
export const DEPTHS = ['opening', 'details', 'whole'] as const;
export type SurveyDepth = (typeof DEPTHS)[number];

export interface SurveyTask {
  group: LogGroup;
  depth: SurveyDepth;
}

/** Agents name their folder at the start of a log. */
const OPENING_LINES = 40;

export interface GroupSurvey {
  sightings: Sighting[];
  /** Why no session was seen. Any other problem is for the import to report, if it reads the log. */
  problems: Problem[];
}

function readHeads(group: LogGroup): { heads: Session[]; problems: Problem[] } {
  const { sessions, problems } = readLocated(group);
  const ids = new Set<string | undefined>(sessions.map(({ id }) => id));
  return { heads: sessions.filter(({ parent }) => !ids.has(parent)), problems };
}

const sightingOf = (session: Session): Sighting => ({
  id: session.id,
  sourceId: session.sourceId,
  forkedFrom: session.forkedFrom,
  opensWith: session.turns[0] && turnKey(session.turns[0]),
  location: locationOf(session),
  isHere: checkoutAt(session.cwd) !== undefined,
});

function detailsOf(workspace: Workspace, session: Session): Sighting {
  const sighting = { ...sightingOf(session), lastActive: lastActivity(session) };
  if (isPrivate(session)) return { ...sighting, private: true };
  if (session.turns.length === 0) return sighting;
  // A title is cut short, and half a secret would escape the redactor.
  const { sessions } = redactorOf(workspace).redactFamily([{ ...session, turns: session.turns.slice(0, 1) }]);
  return { ...sighting, title: titleOf(sessions[0]!) };
}

export function surveyGroup(workspace: Workspace, { group, depth }: SurveyTask): GroupSurvey {
  const describe = (session: Session): Sighting =>
    depth === 'opening'
      ? sightingOf(session)
      : {
          ...detailsOf(workspace, session),
          outline: depth === 'whole' ? sessionOutline(session) : undefined,
        };
  if (depth === 'opening' || (depth === 'details' && group.sharesFile)) {
    const { heads } = readHeads({
      ...group,
      files: group.files.map((file) => ({ ...file, firstLines: OPENING_LINES })),
    });
    if (heads.length > 0 && (group.sharesFile || heads.every(({ cwd }) => cwd)))
      return { sightings: heads.map(describe), problems: [] };
  }
  const { heads, problems } = readHeads(group);
  return {
    sightings: heads.map(describe),
    problems: heads.length === 0 ? problems : [],
  };
}
