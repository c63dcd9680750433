// Which of the archive's projects a folder on this machine belongs to.
import { projectsOf } from '../catalog/exclusion.ts';
import { checkoutAt } from './git.ts';
import { holdsProjects, type Location, pathOf, withTilde } from './location.ts';
import { redactLocation } from './masked-names.ts';
import type { Project } from './names.ts';
import { parseRemote } from './remote.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { foldersUpFrom } from '../../system/paths.ts';

/** `known` are the archive's sessions. The result may name a project that has none. */
export function projectAt(folder: string, workspace: Workspace, known: Location[]): string {
  const projectOf = projectsOf(workspace, known);
  const at = (location: Location): Project => projectOf(redactLocation(redactorOf(workspace), location));
  const checkout = checkoutAt(folder);
  const own = at({ cwd: folder, ...checkout });
  // Stored sessions may know only a folder's name. But the namesake of a repository must not open it.
  const names = [parseRemote(checkout?.repository ?? '')?.path.at(-1), checkout?.checkout ?? checkout?.root];
  const others = checkout?.root
    ? names.flatMap((root) => (root ? at({ root }) : [])).filter(({ hasRemote }) => !hasRemote)
    : foldersUpFrom(folder)
        .filter((cwd) => !holdsProjects(pathOf(withTilde(cwd))))
        .map((cwd) => at({ cwd }));
  const existing = new Set(known.map((location) => projectOf(location).name));
  return ([own, ...others].find(({ name }) => existing.has(name)) ?? own).name;
}
