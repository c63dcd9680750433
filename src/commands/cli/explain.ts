import { UserError } from '../../model/errors.ts';

const NO_ROOM =
  'There is no room to write. Free some space and run the command again: the store and the site are intact.';
const NO_FOLDER = 'A file stands where a folder is needed. Check the path.';

const NEXT_STEPS: Record<string, string> = {
  ENOSPC: NO_ROOM,
  EDQUOT: NO_ROOM,
  EFBIG: NO_ROOM,
  EACCES: 'Check the permissions of that path.',
  EPERM: 'Check the permissions of that path.',
  EROFS: 'Choose a folder that can be written to.',
  ENOENT: 'That path does not exist, or cannot be made. Check it, and run the command again.',
  ENOTDIR: NO_FOLDER,
  EEXIST: NO_FOLDER,
  EISDIR: 'A folder stands where a file is needed. Check the path.',
  ELOOP: 'Links on that path form a loop.',
  ENAMETOOLONG: 'Choose a shorter path.',
};

/** What to tell the user; a failure that they cannot put right is a bug, and keeps its stack. */
export function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const { code = '', message, stack } = error as NodeJS.ErrnoException;
  const nextStep = NEXT_STEPS[code];
  return nextStep
    ? `${message}\n${nextStep}`
    : `${stack ?? error}\nThis is a bug in Sessionbook. Please report it.`;
}
