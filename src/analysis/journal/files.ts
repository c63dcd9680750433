import { filePath } from '../file-path.ts';
import { changesOf, countLines } from '../../model/changes.ts';
import type { FileFact, PhaseFact } from '../../model/journal.ts';
import { memoised } from '../../model/memo.ts';
import type { ArchivedSession } from '../../model/session.ts';
import { isScratch } from './scratch.ts';
import { inferredEditsOf } from './shell/edits.ts';
import { isAbsolute } from './shell/paths.ts';
import type { Deed } from './work.ts';

/** One call's change to one file. */
export type Edit = Omit<FileFact, 'phases'> & { phase?: PhaseFact; scratch?: boolean };

/** A session returns to the same few files again and again. */
const locatedIn = memoised<ArchivedSession, Map<string, string>>(() => new Map());

/** `root` is the folder of the main session, and stands in where the repository's root is unknown. */
export function locateFile(path: string, session: ArchivedSession, root: string | undefined): string {
  const known = locatedIn(session);
  const key = `${root}\0${path}`;
  const { cwd, checkout } = session;
  if (!known.has(key)) known.set(key, filePath(path, { cwd, checkout, root: session.root ?? root }));
  return known.get(key)!;
}

export function editsOf({ call, session, evidence }: Deed, root: string | undefined): Edit[] {
  if (call.status !== 'ok') return [];
  const locate = (path: string): string => locateFile(path, session, root);
  if (call.card.kind === 'shell') {
    // A guess about a file outside the project, such as a socket or a cache, tells nothing of the work.
    return inferredEditsOf(call, session.cwd)
      .map(({ path, action }): Edit => ({
        path: locate(path),
        action,
        added: 0,
        removed: 0,
        inferred: true,
        evidence,
      }))
      .filter(({ path }) => !isAbsolute(path));
  }
  return changesOf(call.card).map(({ path, movedTo, action, hunks }) => {
    const file = locate(movedTo ?? path);
    return { path: file, action, ...countLines(hunks), scratch: isScratch(file, root), evidence };
  });
}

/** One fact for each file, in order of first change. An agent's own plans and scratch files are no result. */
export function filesOf(edits: Edit[]): FileFact[] {
  const files = new Map<string, FileFact>();
  const listed = new Set<string>();
  for (const { phase, scratch, ...edit } of edits) {
    if (scratch) continue;
    let file = files.get(edit.path);
    if (!file) files.set(edit.path, (file = { ...edit, phases: [] }));
    else {
      file.added += edit.added;
      file.removed += edit.removed;
      if (edit.action === 'delete') file.action = 'delete';
      else if (file.action === 'delete') file.action = 'update';
      if (!edit.inferred) delete file.inferred;
      file.evidence = edit.evidence;
    }
    const key = `${phase?.phase} ${phase?.repeat} ${edit.path}`;
    if (!phase || listed.has(key)) continue;
    listed.add(key);
    const { evidence: _, ...label } = phase;
    file.phases.push(label);
  }
  return [...files.values()];
}
