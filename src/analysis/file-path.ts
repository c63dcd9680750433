import { projectPath } from '../model/changes.ts';
import type { SessionHeader } from '../model/session.ts';
import { joinPath } from './journal/shell/paths.ts';

export type Folders = Pick<SessionHeader, 'cwd' | 'root' | 'checkout'>;

/** Agents make their worktrees inside the checkout, also in the middle of a session. */
const AGENT_WORKTREE = /^(?:\.claude\/worktrees|\.worktrees)\/[^/]+\//;

/** On macOS, /var and /tmp lead into /private, and logs use both spellings. */
const spelledLike = (root: string, path: string): string =>
  root.startsWith('/private/') && `/private${path}`.startsWith(root) ? `/private${path}` : path;

/** The name of a file everywhere: its path from the root of the repository. One that lies outside stays whole. */
export function filePath(path: string, { cwd = '', root = cwd, checkout }: Folders): string {
  if (path === '') return path;
  // With the slash, the root itself counts as inside.
  const fromRoot = projectPath(`${spelledLike(root, joinPath(cwd, path))}/`, root);
  return projectPath(fromRoot, checkout)
    .replace(/(?<=.)\/$/, '')
    .replace(AGENT_WORKTREE, '');
}
