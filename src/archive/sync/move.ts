// Moves the clone to another commit, file by file. Git would refuse, because kept sessions are uncommitted.
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { decodeText, readText, writeAtomically } from '../../system/files.ts';
import { setAside, settleConflict } from '../import/mend.ts';
import { encodeSession } from '../store/format.ts';
import { Damage, openSession, writeSession } from '../store/session-file.ts';
import type { Job } from '../threads/job.ts';
import type { Clone } from './clone.ts';
import { asFields, fieldsOf } from './git.ts';
import { hiddenWork } from './hidden-work.ts';
import { kindOf, sessionFileOf } from './own-files.ts';
import { updateState } from './state.ts';

const NO_FILE = '000000';

interface Change {
  path: string;
  mode: string;
  before: string;
  after: string;
  /** Relative to the store, if it is one of sync's own. */
  file?: string;
}

export function ownFileAt({ prefix }: Clone, path: string): string | undefined {
  const file = path.slice(prefix.length);
  return path.startsWith(prefix) && kindOf(file) ? file : undefined;
}

async function changesBetween(clone: Clone, from: string | undefined, to: string): Promise<Change[]> {
  const output = await clone.git(['diff-tree', '-r', '-z', await clone.treeOf(from), to]);
  return [...output.matchAll(/:\d+ (\d+) (\w+) (\w+) \w+\0([^\0]+)/g)].map(
    ([, mode = '', before = '', after = '', path = '']) => ({
      path,
      mode,
      before,
      after,
      file: ownFileAt(clone, path),
    }),
  );
}

/** The git ids of the changed files as they lie in the clone. */
async function idsOnDisk(clone: Clone, changes: Change[]): Promise<Map<string, string | undefined>> {
  const paths = changes
    .map(({ path }) => path)
    .filter((path) => existsSync(join(clone.root, path)) && lstatSync(join(clone.root, path)).isFile());
  if (paths.length === 0) return new Map();
  const ids = (await clone.git(['hash-object', '--stdin-paths'], { input: paths.join('\n') })).split('\n');
  return new Map(paths.map((path, index) => [path, ids[index]]));
}

/** Merges a commit's version of a session into the one here. False if the one here could not be read. */
export async function settle(job: Job, clone: Clone, commit: string, file: string): Promise<boolean> {
  const { storeDir } = job.workspace;
  const ours = openSession(storeDir, file);
  if ('damage' in ours) {
    setAside(job, file);
    return false;
  }
  if (ours.conflicted) writeSession(storeDir, file, encodeSession(ours.session, ours.edited));
  const theirs = await clone.read(commit, file);
  if (!theirs) return true;
  const folder = clone.prefix + file.replace(/\.json$/, '.parts/');
  for (const path of fieldsOf(await clone.git(['ls-tree', '-z', '--name-only', commit, '--', folder])))
    writeAtomically(join(clone.root, path), (await clone.read(commit, path.slice(clone.prefix.length)))!);
  try {
    settleConflict(job.workspace, file, [
      decodeText(theirs).replaceAll('\r\n', '\n'),
      readText(join(storeDir, file)),
    ]);
  } catch (error) {
    // Their version cannot be read, so ours will replace it.
    if (!(error instanceof Damage)) throw error;
  }
  return true;
}

/** Can be killed and run again. Only while holding the store's lock. */
export async function moveClone(job: Job, clone: Clone, from: string | undefined, to: string): Promise<void> {
  const changes = await changesBetween(clone, from, to);
  const onDisk = await idsOnDisk(clone, changes);
  const clashes = changes.filter(
    ({ path, before, after }) => onDisk.has(path) && ![before, after].includes(onDisk.get(path)!),
  );
  const peoples = (list: Change[]): string[] => list.flatMap(({ path, file }) => (file ? [] : path));
  const blocked = [
    ...new Set([...peoples(clashes), ...(await hiddenWork(clone, from, to, peoples(changes)))]),
  ];
  if (blocked.length > 0)
    throw new UserError(
      `A teammate has changed what you are editing in ${clone.root}: ${blocked.join(', ')}. Commit or stash your version.`,
    );

  const merged = new Set<string | undefined>();
  for (const { file } of clashes)
    if (kindOf(file!) === 'session' && (await settle(job, clone, to, file!))) merged.add(file);
  const outdated = changes.filter(
    ({ path, after, file }) => onDisk.get(path) !== after && !(file && merged.has(sessionFileOf(file))),
  );

  updateState(clone, { movingTo: to });
  await clone.locking(async () => {
    const entries = changes.map(({ mode, after, path }) => `${mode} ${after}\t${path}`);
    await clone.git(['update-index', '-z', '--index-info'], { input: asFields(entries) });
    const { gone = [], written = [] } = Object.groupBy(outdated, ({ mode }) =>
      mode === NO_FILE ? 'gone' : 'written',
    );
    for (const { path } of gone) rmSync(join(clone.root, path), { force: true });
    const input = asFields(written.map(({ path }) => path));
    if (input) await clone.git(['checkout-index', '--force', '-z', '--stdin'], { input });
    // Lets the next comparison go by the files' times.
    await clone.ask(['update-index', '-q', '--refresh']);
    await clone.git(['update-ref', '-m', 'sessionbook sync', 'HEAD', to, from ?? '']);
  });
  updateState(clone, { movingTo: undefined });
}
