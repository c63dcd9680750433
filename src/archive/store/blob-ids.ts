// A stored file's hash is the id that git gives it, so in a fresh checkout git can tell it without a read.
import { createHash } from 'node:crypto';
import { askGit } from '../../system/git.ts';

const ID_LENGTH = 20;

/** Whatever the user's settings are, git must look at every file's times and size. */
const STRICT_CHECK = ['core.fsmonitor=false', 'core.trustctime=true', 'core.checkStat=default'];

export const blobIdOf = (content: string | Uint8Array): string =>
  createHash('sha1')
    .update(`blob ${Buffer.byteLength(content)}\0`)
    .update(content)
    .digest('hex')
    .slice(0, ID_LENGTH);

/**
 * For the sessions' files that git has checked to be as in its index, by their paths in the store.
 * Empty without git. Git tags those H, and lists a changed one a second time with another tag.
 */
export function checkedOutIds(storeDir: string): Map<string, string> {
  const ids = new Map<string, string>();
  const list = ['ls-files', '-v', '--stage', '--modified', '--', 'sessions'];
  for (const line of askGit(storeDir, ...STRICT_CHECK.flatMap((setting) => ['-c', setting]), ...list)) {
    const [, tag, id = '', file = ''] = /^(.) 100\d+ (\w+) \d\t(.*)/.exec(line) ?? [];
    if (tag === 'H') ids.set(file, id.slice(0, ID_LENGTH));
    else ids.delete(file);
  }
  return ids;
}
