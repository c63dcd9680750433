// One repository is one project, wherever and on whatever system it was checked out.
import { holdsProjects, isTop, type Location, type Path, pathKey, shortener } from './location.ts';
import { withHashes, withoutHashes } from './masked-names.ts';
import { liesIn, names, parsePattern, type Pattern } from './patterns.ts';
import { findRepositories, type Repository } from './repositories.ts';

export const NO_PROJECT = 'no-project';

export interface Project {
  name: string;
  /** Where the paths of the session's files start. */
  root?: string;
  /** False where only a folder's name tells which project it is. */
  hasRemote: boolean;
  /** By the name shown, the remote, or any folder on the way to the session's. */
  isAmong(patterns: string[]): boolean;
}

export type ProjectOf = (location: Location) => Project;

type Owned = Repository & Pick<Location, 'person'>;

/** Folder names that one person uses for two projects, as in `acme/backend` and `globex/backend`. */
function sharedNames(known: Owned[]): Set<string> {
  const telling = known.filter(({ folder }) => !holdsProjects(folder.slice(0, -1)));
  const alike = Map.groupBy(telling, ({ folder, person = '' }) => pathKey([person, ...folder.slice(-1)]));
  const differ = (group: Owned[], by: (each: Owned) => Path): boolean =>
    new Set(group.map(by).map(pathKey)).size > 1;
  const shared = [...alike.values()].filter(
    (group) =>
      differ(group, ({ folder }) => folder.slice(-2)) &&
      differ(group, ({ folder, remote }) => remote?.path ?? folder),
  );
  return new Set(shared.map(([first]) => pathKey(first!.folder.slice(-1))));
}

/** A project is its remote's path on any host. Without one it is its folder's name, or the one remote that has it. */
function identifier(known: Owned[]): (repository: Repository) => { id: Path; hasRemote: boolean } {
  const shared = sharedNames(known);
  const remotesByName = new Map<string, Map<string, Path>>();
  for (const { folder, remote } of known) {
    if (!remote) continue;
    for (const name of [folder, remote.path].flatMap((path) => [path.slice(-1), path.slice(-2)])) {
      const remotes = remotesByName.get(pathKey(name)) ?? new Map<string, Path>();
      remotesByName.set(pathKey(name), remotes.set(pathKey(remote.path), remote.path));
    }
  }
  function onlyRemote(name: Path): Path | undefined {
    const [only, rival] = remotesByName.get(pathKey(name))?.values() ?? [];
    return rival ? undefined : only;
  }

  return ({ folder, remote }) => {
    if (remote) return { id: remote.path, hasRemote: true };
    if (isTop(folder)) return { id: [NO_PROJECT], hasRemote: false };
    const hasParent = !holdsProjects(folder.slice(0, -1));
    const name = folder.slice(hasParent && shared.has(pathKey(folder.slice(-1))) ? -2 : -1);
    const learnt = (hasParent ? onlyRemote(folder.slice(-2)) : undefined) ?? onlyRemote(name);
    return { id: learnt ?? name, hasRemote: learnt !== undefined };
  };
}

/** Gives each project as much of its id as tells it from the others, and a number where masks hide that. */
function namer(ids: Path[]): (id: Path) => string {
  const spellings = new Map<string, Path>();
  // The last in code-point order is the lower-case one, where there is one.
  for (const id of ids)
    if (id.join() > (spellings.get(pathKey(id))?.join() ?? '')) spellings.set(pathKey(id), id);
  const shorten = shortener([...spellings.values()]);
  const given = new Map<string, string>();
  const uses = new Map<string, number>();
  function nameOf(id: Path): string {
    const key = pathKey(id);
    if (!given.has(key)) {
      const name = withoutHashes(shorten(spellings.get(key) ?? id).join('/')).normalize('NFC');
      const count = (uses.get(name) ?? 0) + 1;
      uses.set(name, count);
      given.set(key, count > 1 ? `${name} (${count})` : name);
    }
    return given.get(key)!;
  }
  ids.forEach(nameOf);
  return nameOf;
}

/** `known` are the archive's sessions, oldest first. `renames` lists the patterns for each name to show. */
export function nameProjects(known: Location[], renames: Record<string, string[]> = {}): ProjectOf {
  const marked = known.map(withHashes);
  const repositoryOf = findRepositories(marked);
  const repositories = marked.map((location) => ({ ...repositoryOf(location), person: location.person }));
  const identify = identifier(repositories);
  const spellings = repositories.flatMap((repository) => {
    const { id } = identify(repository);
    const asFolder = [...id.slice(0, -1), ...repository.folder.slice(-1)];
    return pathKey(asFolder) === pathKey(id) ? [id, asFolder] : [id];
  });
  const nameOf = namer(spellings);

  return (location) => {
    const found = repositoryOf(withHashes(location));
    const { id, hasRemote } = identify(found);
    const repository = { ...found, remote: found.remote ?? { path: id } };
    const isNamed = (pattern: Pattern): boolean => names(pattern, repository);
    const [name = nameOf(id)] =
      Object.entries(renames).find(([shown, patterns]) =>
        [shown, ...patterns].map(parsePattern).some(isNamed),
      ) ?? [];
    const covers = (pattern: Pattern): boolean =>
      pathKey(pattern.path) === pathKey([name]) || isNamed(pattern) || liesIn(pattern, repository);
    return {
      name,
      root: withoutHashes(found.root.join('/')) || undefined,
      hasRemote,
      isAmong: (patterns) => patterns.map(parsePattern).some(covers),
    };
  };
}
