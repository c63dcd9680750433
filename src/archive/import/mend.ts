// Repairs what git, a crash or an editor did to the store. Only while holding the store's lock.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { askGit } from '../../system/git.ts';
import type { Archive } from '../catalog/archive.ts';
import type { Records } from '../catalog/records.ts';
import { encodeSession } from '../store/format.ts';
import { idOfFile, listPeoplesFiles, mediaPath } from '../store/layout.ts';
import { removalsOf } from '../store/marks.ts';
import { hasImage } from '../store/media.ts';
import { mergeVersions, reopenSession, sessionPaths, writeSession } from '../store/session-file.ts';
import type { Job } from '../threads/job.ts';
import { keepCacheOutOfGit } from '../workspace/cache.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { save, toSessionFile } from './save.ts';

export const damagedFolder = ({ cacheDir }: Workspace, id: string): string => join(cacheDir, 'damaged', id);

/** A damaged file may hold turns that no log has any more, but no rule can check it, so git must not take it. */
export function setAside({ workspace, reporter }: Job, file: string): void {
  keepCacheOutOfGit(workspace);
  const folder = join(damagedFolder(workspace, idOfFile(file)), String(Date.now()));
  for (const path of sessionPaths(workspace.storeDir, file)) {
    cpSync(path, join(folder, basename(path)), { recursive: true });
    rmSync(path, { recursive: true });
  }
  const message = `It could not be read, and was moved to ${folder}, which git ignores.`;
  reporter.problem({ severity: 'note', file: join(workspace.storeDir, file), message });
}

/** Writes the merge of git's versions of a session's file. Throws `Damage` if one of them cannot be read. */
export function settleConflict({ storeDir }: Workspace, file: string, versions: string[]): void {
  const { session, edited } = mergeVersions(storeDir, file, versions);
  writeSession(storeDir, file, encodeSession(session, edited));
}

export function mendStore(job: Job, records: Records): void {
  const { workspace, reporter } = job;
  // Format 1 kept these in the store.
  for (const file of listPeoplesFiles(workspace.storeDir))
    if (file.endsWith('.json.damaged')) setAside(job, file);
  for (const { file } of records.all().filter(({ conflicted }) => conflicted)) {
    save(workspace, records, toSessionFile(workspace, file, reopenSession(workspace.storeDir, file)));
    const message =
      'Both sides of its merge conflict were kept. Stage it with `git add` to finish the merge.';
    reporter.problem({ severity: 'note', file: join(workspace.storeDir, file), message });
  }
}

/** A removal deletes the images that no session shows, and cannot know of one that a teammate stored meanwhile. */
export function restoreSharedImages({ workspace: { storeDir }, reporter }: Job, records: Records): void {
  if (removalsOf(storeDir).isEmpty) return;
  for (const name of new Set(records.all().flatMap(({ media }) => media))) {
    const file = mediaPath(storeDir, name);
    if (existsSync(file)) continue;
    const git = (...args: string[]): string | undefined => askGit(storeDir, ...args)[0];
    const deletion = git('log', '-1', '--format=%H', '--diff-filter=D', '--', `media/${name}`);
    // An image that somebody deleted by hand may show a secret.
    if (!deletion || !git('diff', '--name-only', `${deletion}^`, deletion, '--', 'removed')) continue;
    git('restore', `--source=${deletion}^`, '--', `media/${name}`);
    const message = 'It went with a removed session, but another shows it too, so it was restored from git.';
    if (existsSync(file)) reporter.problem({ severity: 'note', file, message });
  }
}

export function reportLostImages({ reporter }: Job, { workspace: { storeDir }, families }: Archive): void {
  for (const { id, media } of families.flatMap(({ members }) => members)) {
    for (const name of media.filter((each) => !hasImage(storeDir, each))) {
      const message = `This image of ${id} is missing, empty or a Git LFS pointer. Restore it from git, run \`git lfs pull\`, or import the session's log again.`;
      reporter.problem({ severity: 'damage', file: mediaPath(storeDir, name), message });
    }
  }
}
