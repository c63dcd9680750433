// The projects that logs on this machine are of. Unlike the archive, this never joins two by name alone:
// to choose one must not be to choose its namesake.
import type { LogGroup } from '../../ingest/readers/reader.ts';
import {
  distinctLocations,
  isTop,
  type Location,
  type Path,
  pathKey,
  shortener,
  withTilde,
} from './location.ts';
import { NO_PROJECT } from './names.ts';
import { withHost } from './remote.ts';
import { findRepositories, type Repository } from './repositories.ts';
import type { Sighting } from './survey-group.ts';
import type { Survey } from './survey.ts';

export interface LocalProject {
  /** What a choice is remembered by: its remote, such as `github.com/acme/shop`, or else its folder. */
  id: string;
  /** The shortest end of the id that no other project has. */
  name: string;
  sessions: (Sighting & { group: LogGroup; repository: Repository })[];
}

function comparable({ cwd, root, checkout, ...rest }: Location): Location {
  const [shortCwd, shortRoot, shortCheckout] = [cwd, root, checkout].map((path) => path && withTilde(path));
  return { ...rest, cwd: shortCwd, root: shortRoot, checkout: shortCheckout };
}

function idOf({ folder, remote }: Repository): Path {
  if (remote) return withHost(remote);
  return isTop(folder) ? [NO_PROJECT] : folder;
}

export function localProjects(survey: Survey): LocalProject[] {
  const sightings = [...survey].flatMap(([group, each]) => each.map((sighting) => ({ ...sighting, group })));
  const locations = distinctLocations(sightings.map(({ location }) => location)).map(comparable);
  const inferred = findRepositories(locations);
  const confirmed = findRepositories(locations.filter(({ root }) => root));
  const sessions = sightings.map((sighting) => ({
    ...sighting,
    repository: (sighting.isHere ? confirmed : inferred)(comparable(sighting.location)),
  }));
  const projects = [...Map.groupBy(sessions, ({ repository }) => pathKey(idOf(repository))).values()];
  const ids = projects.map(([first]) => idOf(first!.repository));
  const shorten = shortener(ids);
  return ids.map((id, index) => ({
    id: id.join('/'),
    name: shorten(id).join('/'),
    sessions: projects[index]!,
  }));
}

/** What helps a person to recognise a project. It takes a detailed survey. */
export function latestOf({ sessions }: LocalProject): Pick<Sighting, 'lastActive' | 'title'> {
  const newest = sessions.toSorted((a, b) => (b.lastActive ?? 0) - (a.lastActive ?? 0));
  return { lastActive: newest[0]?.lastActive, title: newest.find(({ title }) => title)?.title };
}
