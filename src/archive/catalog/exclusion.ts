import { homedir } from 'node:os';
import type { SessionHeader } from '../../model/session.ts';
import { DAY_MS } from '../../model/time.ts';
import { distinctLocations, type Location, locationOf } from '../projects/location.ts';
import { redactLocation, withHashes } from '../projects/masked-names.ts';
import { nameProjects, type Project, type ProjectOf } from '../projects/names.ts';
import { removedIds } from '../store/layout.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { comparable, listedTest, type Named } from './listed-sessions.ts';

type Tested = Location & Named & Pick<SessionHeader, 'startedAt'> & { private?: boolean };

export type SkipReason = 'removed' | 'private' | 'excluded';

/** Stored paths are redacted, with `~` for the home folder, so the paths in the settings must be too. */
export function projectPatterns(workspace: Workspace, patterns: string[]): string[] {
  // A home in an unusual place is not recognised as one, and is stored as it is.
  const expanded = patterns.map((pattern) => pattern.replace(/^~(?=[\\/])/, homedir));
  const stored = [...new Set([...patterns, ...expanded])].map((cwd) =>
    redactLocation(redactorOf(workspace), { cwd }),
  );
  // Sessions that an earlier release masked have no hashes.
  return [...new Set([...stored, ...stored.map(withHashes)].map(({ cwd }) => cwd!))];
}

export function projectsOf(workspace: Workspace, known: (Location & { startedAt?: number })[]): ProjectOf {
  const renames = Object.entries(workspace.settings.projects).map(([name, patterns]) => [
    name,
    projectPatterns(workspace, patterns),
  ]);
  const oldestFirst = known.toSorted((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0));
  const projectOf = nameProjects(distinctLocations(oldestFirst), Object.fromEntries(renames));
  const projects = new Map<string, Project>();
  return (session) => {
    const key = JSON.stringify(locationOf(session));
    if (!projects.has(key)) projects.set(key, projectOf(session));
    return projects.get(key)!;
  };
}

/** Says why a session stays out of the archive, if it does. Its subagents follow it. */
export function exclusionTest(
  workspace: Workspace,
  projectOf: ProjectOf,
): (session: Tested) => SkipReason | undefined {
  const { exclude } = workspace.settings;
  const removed = removedIds(workspace.storeDir);
  const excludedProjects = projectPatterns(workspace, exclude.projects);
  const people = exclude.people.map(comparable);
  const isListed = listedTest(workspace);
  const [from, until] = [Date.parse(exclude.before ?? ''), Date.parse(exclude.after ?? '') + DAY_MS];

  return (session) => {
    const { id, parent, person, startedAt = NaN } = session;
    if (removed.has(id) || (parent && removed.has(parent))) return 'removed';
    if (session.private) return 'private';
    const isExcluded =
      isListed(session) ||
      (person && people.includes(comparable(person))) ||
      // A subagent that ran past midnight stays with its session.
      (!parent && (startedAt < from || startedAt >= until)) ||
      (excludedProjects.length > 0 && projectOf(session).isAmong(excludedProjects));
    return isExcluded ? 'excluded' : undefined;
  };
}
