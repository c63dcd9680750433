import { type ReadResult, readGroup } from '../../ingest/readers/index.ts';
import type { LogGroup } from '../../ingest/readers/reader.ts';
import { checkoutAt } from './git.ts';
import { withoutCredentials } from './remote.ts';

/** Reads a group of logs, and adds to each session the repository that its folder is in. */
export function readLocated(group: LogGroup): ReadResult {
  const result = readGroup(group);
  for (const session of result.sessions) {
    const found = checkoutAt(session.cwd);
    // The log tells what was there when it was written.
    const repository = session.repository ? withoutCredentials(session.repository) : found?.repository;
    Object.assign(session, found, { repository });
  }
  return result;
}
