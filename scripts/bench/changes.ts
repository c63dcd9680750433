// Times the builds that follow a small change. All start from one cold build.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copiesOf } from '../../src/archive/store/layout.ts';
import { deleteSession } from '../../src/archive/store/session-file.ts';
import { sessionbook } from './builds.ts';
import { logsIn, spread } from './corpus/folder.ts';
import { sessionsIn } from './interfaces.ts';
import { flushDisk, type Measurement, repeat, type Rows } from './measure.ts';

/** A log that the archive lacks, or has half of. */
export interface HeldBack {
  path: string;
  bytes: Buffer;
  id: string;
  url: string;
}

const USES = ['added', 'grown', 'watched', 'pushed', 'synced'] as const;
const RUNS = 5;

/** Takes sessions of all sizes out of a built archive again, a few for each use. */
export async function holdBack(folder: string): Promise<Record<(typeof USES)[number], HeldBack[]>> {
  const storeDir = join(folder, 'content');
  const sessions = sessionsIn(folder);
  const logs = spread(logsIn(join(folder, 'logs')), RUNS * USES.length).flatMap(({ path }) => {
    const session = sessions.find(({ sourceId }) => path.includes(sourceId));
    return session ? [{ path, bytes: readFileSync(path), id: session.id, url: session.url }] : [];
  });
  const held = Object.groupBy(logs, (_, index) => USES[index % USES.length] ?? 'added');
  const { added = [], grown = [], watched = [], pushed = [], synced = [] } = held;
  for (const { id } of logs) for (const file of copiesOf(storeDir, id)) deleteSession(storeDir, file);
  for (const { path } of [...added, ...pushed, ...synced]) rmSync(path);
  for (const { path, bytes } of [...grown, ...watched])
    writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
  await sessionbook(folder, 'build', 'logs');
  flushDisk();
  return { added, grown, watched, pushed, synced };
}

/** Puts the logs back one at a time. */
export const afterEach = (logs: HeldBack[], run: () => Promise<Measurement>): Promise<Measurement> =>
  repeat(logs.length, (index) => {
    const { path, bytes } = logs[index] as HeldBack;
    writeFileSync(path, bytes);
    return run();
  });

export async function timeChanges(folder: string, added: HeldBack[], grown: HeldBack[]): Promise<Rows> {
  const build = (): Promise<Measurement> => sessionbook(folder, 'build', 'logs');
  // From the middle of the archive, where the index has its largest level.
  const removed = spread(sessionsIn(folder), 3);
  return {
    'One session added': await afterEach(added, build),
    'One session grown': await afterEach(grown, build),
    'Nothing changed': await repeat(RUNS, build),
    'One session removed': await repeat(removed.length, async (index) => {
      await sessionbook(folder, 'remove', removed[index]?.id ?? '');
      return build();
    }),
  };
}
