// The ways to name a project in settings and options.
import { endsWith, type Path, pathOf, startsWith } from './location.ts';
import { parseRemote, withHost } from './remote.ts';
import type { Repository } from './repositories.ts';

/** A folder with all below it, or else the end of a remote or a folder, such as `shop` or `acme/shop`. */
export interface Pattern {
  isFolder: boolean;
  path: Path;
}

export function parsePattern(text: string): Pattern {
  if (/^(?:~|[a-z]:)?[\\/]/i.test(text)) return { isFolder: true, path: pathOf(text) };
  const remote = parseRemote(text);
  return { isFolder: false, path: remote ? withHost(remote) : [text] };
}

export function names({ isFolder, path }: Pattern, { cwd, folder, remote }: Repository): boolean {
  if (isFolder) return startsWith(cwd, path) || startsWith(folder, path);
  return endsWith(folder, path) || (remote !== undefined && endsWith(withHost(remote), path));
}

/** For exclusion: `diary` matches `~/diary/2026`, even if nothing shows that they are one project. */
export const liesIn = ({ isFolder, path }: Pattern, { cwd, folder }: Repository): boolean =>
  !isFolder && [cwd, folder].some((each) => each.some((_, at) => startsWith(each.slice(at), path)));
