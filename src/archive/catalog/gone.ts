// References to what the archive no longer shows.
import { idOfFile, listSessionFiles } from '../store/layout.ts';
import { removalsOf } from '../store/marks.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Only the start of the log's own id is left in an archive id, so a longer reference is known by that. */
export function refersTo(reference: string, id: string): boolean {
  const wanted = reference.toLowerCase();
  const [hint = ''] = id.split('-');
  return (
    wanted !== '' &&
    (id.startsWith(wanted) || (hint !== 'session' && wanted.includes(hint) && !/^\w+-\w{10}$/.test(wanted)))
  );
}

export const wasRemoved = ({ storeDir }: Workspace, reference: string): boolean =>
  [...removalsOf(storeDir).sessions].some((id) => id && refersTo(reference, id));

/** Whether a reference that matches no session on show is to one that was removed, or is stored but hidden. */
export const isGone = (workspace: Workspace, reference: string): boolean =>
  wasRemoved(workspace, reference) ||
  listSessionFiles(workspace.storeDir).some((file) => refersTo(reference, idOfFile(file)));
