// Where a session ran, and how to compare such places across systems.
import { homedir } from 'node:os';
import type { SessionHeader } from '../../model/session.ts';

export type Location = Pick<
  SessionHeader,
  'cwd' | 'root' | 'checkout' | 'repository' | 'branch' | 'nameHashes' | 'person'
>;

export function locationOf(session: Location): Location {
  const { cwd, root, checkout, repository, branch, nameHashes, person } = session;
  return { cwd, root, checkout, repository, branch, nameHashes, person };
}

export const distinctLocations = (sessions: Location[]): Location[] => [
  ...new Map(sessions.map(locationOf).map((location) => [JSON.stringify(location), location])).values(),
];

/** The names along a path. One from the root starts with an empty name. */
export type Path = string[];

export const pathOf = (text: string): Path => text.replace(/[\\/]+$/, '').split(/[\\/]+/);

/** Equal for paths that differ only in case or in Unicode form. */
export const pathKey = (path: Path): string => path.join('/').normalize('NFC').toLowerCase();

export const startsWith = (path: Path, start: Path): boolean =>
  pathKey(path.slice(0, start.length)) === pathKey(start);

export const endsWith = (path: Path, end: Path): boolean => pathKey(path.slice(-end.length)) === pathKey(end);

const USUAL_HOME = /^(?:(?:[a-z]:)?[\\/](?:home|Users)[\\/][^\\/]+|\/root)(?=[\\/]|$)/i;

/** With `~` for a home folder, as paths are stored. */
export function withTilde(text: string): string {
  const [path, home] = [pathOf(text), pathOf(homedir())];
  const isOwn = home.length > 2 && startsWith(path, home);
  return isOwn ? ['~', ...path.slice(home.length)].join('/') : text.replace(USUAL_HOME, '~');
}

/** A home or the top of a disk, which is above every project and is none itself. */
export const isTop = (folder: Path): boolean => /^(~|[a-z]:|)$/.test(pathKey(folder));

const USUAL_PARENTS = new Set(
  `code coding src source sources dev develop development work workspace workspaces project projects repo repos
  repositories git github clients desktop documents downloads tmp temp srv opt var www mnt data`.split(/\s+/),
);

/** Whether people keep unrelated projects side by side in a folder of this name. */
export const holdsProjects = (folder: Path): boolean =>
  isTop(folder) || USUAL_PARENTS.has(pathKey(folder.slice(-1)));

/** The shortest end of `path` that no other of `all` has. */
export function shortener(all: Path[]): (path: Path) => Path {
  const endsOf = (path: Path): Path[] => path.map((_, index) => path.slice(-index - 1));
  const owners = Map.groupBy(
    all.flatMap((path) => endsOf(path).map((end) => ({ end: pathKey(end), owner: pathKey(path) }))),
    ({ end }) => end,
  );
  return (path) => {
    const own = pathKey(path);
    const isOwn = (end: Path): boolean =>
      (owners.get(pathKey(end)) ?? []).every(({ owner }) => owner === own);
    return endsOf(path).find(isOwn) ?? path;
  };
}
