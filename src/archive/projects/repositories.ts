// Which repository a session ran in: as git told at import, or else as other sessions suggest.
import { holdsProjects, isTop, type Location, type Path, pathKey, pathOf } from './location.ts';
import { parseRemote, type RemoteAddress } from './remote.ts';

export interface Repository {
  /** The session's own folder. Like the next two, it is empty where the log names none. */
  cwd: Path;
  /** Where its files' paths start. */
  root: Path;
  /** The main checkout, which differs from `root` in a worktree. */
  folder: Path;
  remote?: RemoteAddress;
}

/** All that the known sessions tell about one folder. */
interface FolderFacts {
  /** Git named it as a root, whose main checkout this is. */
  checkout?: Path;
  hasSession?: boolean;
  isInGit?: boolean;
  holdsRepository?: boolean;
  remotes: Map<string, RemoteAddress>;
}

/** Agents make their worktrees inside the checkout, and delete them afterwards. */
const AGENT_WORKTREE = /^(.*?)[\\/](?:\.claude[\\/]worktrees|\.worktrees)[\\/][^\\/]+/;

/** Outermost first, and the folder itself last. */
const foldersDownTo = (folder: Path): Path[] => folder.map((_, index) => folder.slice(0, index + 1));

/** What a session tells on its own. Without `isSure`, its root is only the furthest that it can see. */
function statedBy(location: Location): Repository & { isSure: boolean } {
  const cwd = location.cwd ? pathOf(location.cwd) : [];
  const remote = location.repository ? parseRemote(location.repository) : undefined;
  const [root, checkout] = location.root
    ? [location.root, location.checkout]
    : (AGENT_WORKTREE.exec(location.cwd ?? '') ?? []);
  if (root) return { cwd, root: pathOf(root), folder: pathOf(checkout ?? root), remote, isSure: true };
  const name = remote && pathKey(remote.path.slice(-1));
  const folder = foldersDownTo(cwd).findLast((each) => pathKey(each.slice(-1)) === name) ?? cwd;
  return { cwd, root: folder, folder, remote, isSure: false };
}

/** A folder where somebody worked is the root of those below it, unless it only keeps projects side by side. */
function mayBeRoot(folder: Path, { hasSession, isInGit, holdsRepository, remotes }: FolderFacts): boolean {
  if (!hasSession) return false;
  return holdsProjects(folder) ? remotes.size > 0 : Boolean(isInGit) || !holdsRepository;
}

export function findRepositories(known: Location[]): (location: Location) => Repository {
  const folders = new Map<string, FolderFacts>();
  function about(folder: Path): FolderFacts {
    const key = pathKey(folder);
    if (!folders.has(key)) folders.set(key, { remotes: new Map() });
    return folders.get(key)!;
  }
  function noteRemote({ folder, remote }: Repository): void {
    if (remote && !isTop(folder)) about(folder).remotes.set(pathKey(remote.path), remote);
  }

  for (const location of known) {
    const stated = statedBy(location);
    const { root, folder, remote, isSure } = stated;
    noteRemote(stated);
    about(folder).hasSession = true;
    // Outside a repository, some agents log the branch as HEAD.
    about(folder).isInGit ||= Boolean(remote) || (location.branch ?? 'HEAD') !== 'HEAD';
    if (isSure) about(root).checkout = about(folder).checkout = folder;
    if (isSure || remote)
      for (const above of foldersDownTo(folder.slice(0, -1))) about(above).holdsRepository = true;
  }

  function place(location: Location): Repository {
    const { isSure, ...stated } = statedBy(location);
    if (isSure) return stated;
    const { cwd, remote } = stated;
    const candidates = foldersDownTo(cwd).filter((folder) => {
      const { remotes } = about(folder);
      return !isTop(folder) && (!remote || remotes.size === 0 || remotes.has(pathKey(remote.path)));
    });
    const root =
      candidates.findLast((folder) => about(folder).checkout) ??
      candidates.find((folder) => mayBeRoot(folder, about(folder))) ??
      stated.root;
    return { cwd, root, folder: about(root).checkout ?? root, remote };
  }

  // Only some agents log the remote, and the others' sessions in the same checkout share it.
  known.map(place).forEach(noteRemote);
  return (location) => {
    const repository = place(location);
    const [only, rival] = about(repository.folder).remotes.values();
    return { ...repository, remote: repository.remote ?? (rival ? undefined : only) };
  };
}
