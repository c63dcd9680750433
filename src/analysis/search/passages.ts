// The searchable text of a session, each piece with the address that shows it.
import type { Folders } from '../file-path.ts';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';
import { stepAnchor, turnAnchor } from '../../model/anchor.ts';
import type { Journal } from '../../model/journal.ts';
import type { ArchivedSession } from '../../model/session.ts';
import type { Step } from '../../model/step.ts';
import type { Entry, Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import { asCall } from '../journal/acts.ts';
import { wentWrong } from '../journal/verdict.ts';
import { callPieces, filePiece, type TextOfKind } from './call-passages.ts';
import type { Passage } from './format.ts';

interface AnchoredText {
  anchor?: string;
  pieces: TextOfKind[];
  failed?: boolean;
}

function stepPieces({ blocks, attempts = [] }: Step): TextOfKind[] {
  return [
    ...[...attempts.flatMap((attempt) => attempt.blocks), ...blocks].flatMap((block): TextOfKind[] => {
      if (block.type === 'text') return [['answer', block.text]];
      return block.type === 'reasoning' ? [['reasoning', block.text]] : [];
    }),
    ...attempts.map(({ error }): TextOfKind => ['error', error]),
  ];
}

function entryPieces(entry: Entry): TextOfKind[] {
  switch (entry.type) {
    case 'prompt':
      return [[entry.from === 'human' ? 'prompt' : 'task', [entry.text, ...(entry.files ?? [])].join('\n')]];
    case 'step':
      return stepPieces(entry);
    case 'command':
      return [
        [entry.kind === 'shell' ? 'command' : 'prompt', entry.text],
        ['output', entry.output],
      ];
    case 'report':
      return [['output', `${entry.label ?? ''}\n${entry.text}`]];
    case 'compaction':
      return [
        ['summary', entry.summary],
        ['error', entry.error],
      ];
    case 'notice':
      return [[entry.kind === 'error' ? 'error' : 'summary', entry.text]];
    case 'context':
      return [['output', entry.text]];
    case 'gap':
      return [];
  }
}

function* turnPlaces(turn: Turn, folders: Folders): Generator<AnchoredText> {
  const callsByStep = Map.groupBy(placedCalls(turn), ({ step }): Entry => step);
  for (const entry of turn.entries) {
    yield {
      anchor: entry.type === 'step' ? stepAnchor(turn, entry) : turnAnchor(turn),
      pieces: entryPieces(entry),
      failed:
        (entry.type === 'command' &&
          (entry.failed || (entry.kind === 'shell' && wentWrong(asCall(entry))))) ||
        (entry.type === 'prompt' && turn.end === 'failed'),
    };
    for (const { call, anchor } of callsByStep.get(entry) ?? [])
      yield { anchor, pieces: callPieces(call, folders), failed: wentWrong(call) };
  }
  yield { anchor: turnAnchor(turn), pieces: [['error', turn.error]], failed: turn.end === 'failed' };
}

/** What a journal adds to its log: a model's words, and the files that shell commands changed. */
function* journalPlaces({ turns, items }: Journal, folders: Folders): Generator<AnchoredText> {
  for (const turn of turns) {
    yield { anchor: turnAnchor(turn), pieces: [['journal', turn.title]] };
    for (const { path, inferred, evidence } of turn.files)
      if (inferred && !evidence.session)
        yield { ...evidence, pieces: [filePiece('change', path, { cwd: folders.root ?? folders.cwd })] };
  }
  const facts = [
    ...turns.flatMap(({ result, decisions }) => [result, ...decisions]),
    ...items.flatMap(({ goal, result, open }) => [goal, result, ...open]),
  ];
  for (const fact of facts)
    if (fact?.byModel && !fact.evidence.session) yield { ...fact.evidence, pieces: [['journal', fact.text]] };
}

/** A fork's copy of earlier turns is found in the original, if the archive has that. */
function turnsToIndex({ turns, forkedFrom }: ArchivedSession, isSubagent: boolean): Turn[] {
  if (!forkedFrom && !isSubagent) return turns;
  return turns
    .filter(({ inherited }) => !inherited)
    .map((turn) => ({ ...turn, entries: turn.entries.filter(({ inherited }) => !inherited) }));
}

/** Normalising is slow, and changes nothing below the combining marks. */
const MAY_COMPOSE = /[^\0-\u02ff]/;

export function cleanText(text: string): string {
  const plain = withoutTerminalCodes(text);
  return (MAY_COMPOSE.test(plain) ? plain.normalize() : plain).trim();
}

/** `page` is 0 for the head of a family. */
export function* passagesOf(session: ArchivedSession, journal: Journal, page: number): Generator<Passage> {
  const { title, project, person, branch, id, sourceId } = session;
  const names = page === 0 ? [project, person, branch, id, sourceId] : [id, sourceId];
  const elsewhere = journal.outcome === 'failed' ? 'session' : undefined;
  const places: AnchoredText[] = [
    { pieces: [[page === 0 ? 'title' : 'about', title]], failed: elsewhere !== undefined },
    { pieces: [['about', names.filter(Boolean).join(' · ')]] },
    ...turnsToIndex(session, page > 0).flatMap((turn) => [...turnPlaces(turn, session)]),
    ...journalPlaces(journal, session),
  ];
  for (const { anchor, pieces, failed } of places) {
    for (const [kind, raw, path] of pieces) {
      const text = raw && cleanText(raw);
      if (text)
        yield { page, anchor, kind, text, path: path?.normalize(), failed: failed ? 'here' : elsewhere };
    }
  }
}
