import { homedir } from 'node:os';
import type { SessionHeader } from '../../model/session.ts';
import { removedIds } from '../store/layout.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { nameProjects, type Place, type Projects } from './projects.ts';

type Candidate = Place & Pick<SessionHeader, 'id' | 'sourceId' | 'parent' | 'person' | 'startedAt'>;

const DAY = 86_400_000;

const comparable = (name: string): string => name.normalize('NFC').trim().toLowerCase();

/** Stored paths have `~` for the home folder, so the paths in the settings must too. */
function asStored(workspace: Workspace, patterns: string[]): string[] {
  return patterns.map((pattern) => redactorOf(workspace).redactText(pattern));
}

export function projectsOf(workspace: Workspace, known: Place[]): Projects {
  const renames = Object.entries(workspace.settings.projects).map(([name, patterns]) => [
    name,
    asStored(workspace, patterns),
  ]);
  return nameProjects(known, Object.fromEntries(renames));
}

/** Says why a session stays out of the archive, if it does. Its subagents follow it. */
export function exclusionTest(
  workspace: Workspace,
  projects: Projects,
): (session: Candidate) => 'removed' | 'excluded' | undefined {
  const { exclude } = workspace.settings;
  const removed = removedIds(workspace.storeDir);
  // A home in an unusual place is not recognised as one, and is stored as it is.
  const expanded = exclude.projects.map((pattern) => pattern.replace(/^~(?=[\\/])/, homedir));
  const excludedProjects = asStored(workspace, [...new Set([...exclude.projects, ...expanded])]);
  const people = exclude.people.map(comparable);
  const idStarts = exclude.sessions.map((id) => `${comparable(id)}-`);
  const isListed = (id: string | undefined): boolean =>
    id !== undefined && idStarts.some((start) => `${id.toLowerCase()}-`.startsWith(start));
  const [from, until] = [Date.parse(exclude.before ?? ''), Date.parse(exclude.after ?? '') + DAY];

  return (session) => {
    const { id, sourceId, parent, person, startedAt = NaN } = session;
    if (removed.has(id) || (parent && removed.has(parent))) return 'removed';
    const isExcluded =
      [id, sourceId, parent].some(isListed) ||
      (person && people.includes(comparable(person))) ||
      // A subagent that ran past midnight stays with its session.
      (!parent && (startedAt < from || startedAt >= until)) ||
      projects.isAmong(session, excludedProjects);
    return isExcluded ? 'excluded' : undefined;
  };
}
