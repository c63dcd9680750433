import { projectPatterns, projectsOf } from '../catalog/exclusion.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { distinctLocations, type Location } from './location.ts';
import { redactLocation } from './masked-names.ts';
import type { Sighting } from './survey-group.ts';
import { allSightings } from './survey.ts';

/**
 * Whether a surveyed session is of an excluded project. To exclude a repository is to exclude its checkouts,
 * which only other logs or the `stored` sessions may name.
 */
export function excludedProjectTest(
  workspace: Workspace,
  stored: Location[] = [],
): (sighting: Sighting) => boolean {
  const patterns = projectPatterns(workspace, workspace.settings.exclude.projects);
  if (patterns.length === 0) return () => false;
  const surveyed = distinctLocations(allSightings(workspace).map(({ location }) => location));
  const asStored = new Map(
    surveyed.map((each) => [JSON.stringify(each), redactLocation(redactorOf(workspace), each)]),
  );
  const projectOf = projectsOf(workspace, [...stored, ...asStored.values()]);
  return ({ location }) =>
    projectOf(
      asStored.get(JSON.stringify(location)) ?? redactLocation(redactorOf(workspace), location),
    ).isAmong(patterns);
}
