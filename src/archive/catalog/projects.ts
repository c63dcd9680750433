// One repository is one project, wherever and on whatever system it was checked out.
import type { SessionHeader } from '../../model/session.ts';
import type { Settings } from '../workspace/settings.ts';

export type Place = Pick<SessionHeader, 'cwd' | 'repository'>;

const NO_PROJECT = 'no-project';

const comparable = (name: string): string =>
  name.normalize('NFC').replaceAll('\\', '/').replace(/\/+$/, '').toLowerCase();

/** The checkout's folder; a worktree that an agent made inside it belongs to the checkout. */
function folderName({ cwd }: Place): string | undefined {
  const checkout = cwd?.replaceAll('\\', '/').replace(/\/(\.claude\/worktrees|\.worktrees)\/.*/, '');
  const name = checkout?.split('/').findLast(Boolean);
  return name === '~' ? undefined : name?.normalize('NFC');
}

const repositoryName = ({ repository }: Place): string | undefined =>
  repository
    ?.split(/[/:\\]/)
    .findLast(Boolean)
    ?.replace(/\.git$/i, '');

/** A pattern with a slash is a folder and all below it; any other is a name. */
function matches(pattern: string, place: Place, names: (string | undefined)[]): boolean {
  const wanted = comparable(pattern);
  if (/[\\/]/.test(pattern))
    return place.cwd !== undefined && `${comparable(place.cwd)}/`.startsWith(`${wanted}/`);
  return names.some((name) => name !== undefined && comparable(name) === wanted);
}

/** The distinct places that tell which repository a folder stands for. */
export function checkoutsOf(places: Place[]): Place[] {
  const checkouts = places.flatMap(({ cwd, repository }) => (repository ? [{ cwd, repository }] : []));
  return [...new Map(checkouts.map((place) => [JSON.stringify(place), place])).values()];
}

export interface Projects {
  nameOf(place: Place): string;
  /** By the name shown, the repository's, the folder's, or the path. */
  isAmong(place: Place, patterns: string[]): boolean;
}

/**
 * Only some agents log the git remote. `known` are the archive's sessions, from which the others learn
 * which repository a folder name stands for, and which spelling of a name to show.
 */
export function nameProjects(known: Place[], renames: Settings['projects']): Projects {
  const repositoriesOfFolder = new Map<string, Set<string>>();
  const spellings = new Map<string, string>();
  for (const place of known) {
    const [folder, repository] = [folderName(place), repositoryName(place)];
    const name = repository ?? folder;
    // The last in code-point order is the lower-case one, where there is one.
    if (name && name > (spellings.get(comparable(name)) ?? '')) spellings.set(comparable(name), name);
    if (!folder || !repository) continue;
    const repositories = repositoriesOfFolder.get(comparable(folder)) ?? new Set();
    repositoriesOfFolder.set(comparable(folder), repositories.add(comparable(repository)));
  }

  function namesOf(place: Place): [shown: string, ...others: (string | undefined)[]] {
    const folder = folderName(place);
    const [learnt, rival] = repositoriesOfFolder.get(comparable(folder ?? '')) ?? [];
    const name = repositoryName(place) ?? (rival ? undefined : learnt) ?? folder ?? NO_PROJECT;
    const renamed = Object.entries(renames).find(([shown, patterns]) =>
      [shown, ...patterns].some((pattern) => matches(pattern, place, [name, folder])),
    );
    return [renamed?.[0] ?? spellings.get(comparable(name)) ?? name, name, folder];
  }

  return {
    nameOf: (place) => namesOf(place)[0],
    isAmong: (place, patterns) => patterns.some((pattern) => matches(pattern, place, namesOf(place))),
  };
}
