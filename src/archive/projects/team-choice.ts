// What `include.projects` stands for on this machine, where a name may also fit somebody's own project.
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import type { LocalProject } from './local-projects.ts';
import { distinctLocations, endsWith, type Location, type Path, pathKey, pathOf } from './location.ts';
import { parsePattern } from './patterns.ts';
import { parseRemote } from './remote.ts';

/** The paths of the remotes in the archive that a name fits. */
function storedRemotes(stored: Location[], text: string): Path[] {
  const { isFolder, path } = parsePattern(text);
  const paths = distinctLocations(stored)
    .flatMap(({ repository }) => parseRemote(repository ?? '') ?? [])
    .map((remote) => remote.path)
    .filter((each) => !isFolder && endsWith(each, path));
  return [...new Map(paths.map((each) => [pathKey(each), each])).values()];
}

/** Once the archive holds the repository that a name means, this tells the others of that name from it. */
export function namesakeTest(
  workspace: Workspace,
  stored: Location[],
  text: string,
): (project: LocalProject) => boolean {
  const remotes = storedRemotes(stored, text);
  return ({ id, sessions }) => {
    const isKnown = sessions.some(({ isHere, repository }) => isHere || repository.remote);
    if (remotes.length === 0 || !isKnown) return false;
    const asStored = pathOf(redactorOf(workspace).redactText(id));
    const hasRemote = sessions.some(({ repository }) => repository.remote);
    return !(hasRemote && remotes.some((remote) => endsWith(asStored, remote)));
  };
}
