// Which of the archive's projects a folder on this machine belongs to.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { projectsOf } from '../../archive/catalog/exclusion.ts';
import type { Place } from '../../archive/catalog/projects.ts';
import { redactorOf, type Workspace } from '../../archive/workspace/workspace.ts';

/** Nearest first. A home or a root folder is above every project, and so says nothing. */
function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  const isTop = folder === homedir() || parent === homedir() || parent === dirname(parent);
  return isTop ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** Undefined without git, or without such a remote. */
function remoteOf(checkout: string): string | undefined {
  const { stdout } = spawnSync('git', ['config', '--get', 'remote.origin.url'], {
    cwd: checkout,
    encoding: 'utf8',
  });
  return stdout?.trim() || undefined;
}

/** `known` are the archive's sessions. The result may name a project that has none. */
export function projectAt(folder: string, workspace: Workspace, known: Place[]): string {
  const { nameOf } = projectsOf(workspace, known);
  const { redactText } = redactorOf(workspace);
  const nameAt = (path: string, repository?: string): string => nameOf({ cwd: redactText(path), repository });
  const folders = foldersUpFrom(folder);
  const checkout = folders.find((each) => existsSync(join(each, '.git')));
  // Inside a checkout, a subfolder that is named like another project must not open that one.
  const candidates = checkout
    ? [nameAt(checkout, remoteOf(checkout)), nameAt(checkout)]
    : folders.map((each) => nameAt(each));
  const existing = new Set(known.map((place) => nameOf(place)));
  return candidates.find((name) => existing.has(name)) ?? candidates[0] ?? nameAt(folder);
}
