// What a session did to each file, with the reason for each part.
import { changesOf, countLines, type LineCounts, wholeFileHunks } from '../../model/changes.ts';
import type { Evidence, FileFact, Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { type Act, actsOf } from '../journal/acts.ts';
import { explanationOf } from '../journal/explanation.ts';
import { locateFile } from '../journal/files.ts';
import { type ServedRequest, servedRequests } from '../journal/served.ts';
import { subjectOf } from '../journal/subject.ts';
import { hunksOf, type NetHunk } from './hunks.ts';
import { compose, type FileEdit, type NetDiff, startDiff } from './net-diff.ts';

export interface Reason {
  request: ServedRequest;
  explanation?: string;
  evidence: Evidence;
}

/** Edits that compose, or one shell command, whose effect the log does not show. */
export interface Pass {
  hunks: NetHunk[];
  /** Indexes into the file's `reasons`, as the hunks have them. */
  by: number[];
  command?: string;
  /** It starts by writing over text that the log does not show. */
  overwrites?: boolean;
  /** It ends with the file gone. */
  deletes?: boolean;
}

export interface ChangedFile extends LineCounts {
  /** Its present path last. */
  paths: string[];
  action: FileFact['action'];
  /** One for each edit. */
  reasons: Reason[];
  /** In order. More than one where the edits do not compose. */
  passes: Pass[];
}

interface History {
  paths: string[];
  /** `edit` is absent for a shell command. */
  events: { act: Act; action: FileFact['action']; edit?: FileEdit }[];
}

function historiesOf(tree: SessionTree): Map<string, History> {
  const histories = new Map<string, History>();
  for (const act of actsOf(tree)) {
    const { card } = act.call;
    const changes = act.edits.length > 0 ? changesOf(card) : [];
    const content = card.kind === 'write' ? wholeFileHunks(card.content, '+') : undefined;
    for (const [index, { path, action }] of act.edits.entries()) {
      const change = changes[index];
      const from = change?.movedTo ? locateFile(change.path, act.session, tree.session.cwd) : path;
      const history = histories.get(path) ?? histories.get(from) ?? { paths: [from], events: [] };
      histories.delete(from);
      histories.set(path, history);
      if (history.paths.at(-1) !== path) history.paths.push(path);
      history.events.push({ act, action, edit: change && { ...change, content } });
    }
  }
  return histories;
}

function passesOf({ events }: History): Pass[] {
  const passes: (Omit<Pass, 'hunks'> & { diff?: NetDiff })[] = [];
  for (const [index, { act, action, edit }] of events.entries()) {
    const last = passes.at(-1);
    const deletes = action === 'delete';
    // The lines of a file that was written over unseen are not all that its deletion removes.
    const composed = edit && last?.diff && !(deletes && last.overwrites) && compose(last.diff, edit, index);
    if (composed) Object.assign(last, { diff: composed, deletes }).by.push(index);
    else if (!edit) passes.push({ by: [index], command: subjectOf(act) });
    else {
      const diff = startDiff(edit, index);
      const existed = action === 'update' || (index > 0 && events[index - 1]!.action !== 'delete');
      passes.push({ by: [index], diff, deletes, overwrites: diff.isWhole && existed });
    }
  }
  return passes.map(({ diff, ...pass }) => ({ ...pass, hunks: diff ? hunksOf(diff) : [] }));
}

/** In the order of the journal's files, and like them without the agent's scratch files. */
export function changedFilesOf(tree: SessionTree, journal: Journal): ChangedFile[] {
  const requestOf = servedRequests(tree.session.turns, journal);
  const histories = historiesOf(tree);
  return journal.files.flatMap(({ path, action }) => {
    const history = histories.get(path);
    if (!history) return [];
    const passes = passesOf(history);
    const reasons = history.events.map(({ act }) => ({
      request: requestOf(act),
      explanation: explanationOf(act.session.turns, act.evidence.anchor),
      evidence: act.evidence,
    }));
    return {
      paths: history.paths,
      action,
      reasons,
      passes,
      ...countLines(passes.flatMap(({ hunks }) => hunks)),
    };
  });
}
