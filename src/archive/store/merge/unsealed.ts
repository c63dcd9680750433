// The first release wrote no seals, so an edit by hand in its files shows only beside the log's own words.
import { type ChangeObject, diffArrays } from 'diff';
import { MASK_PATTERN, MASK_START } from '../../../model/mask.ts';
import type { Session } from '../../../model/session.ts';
import { withoutTerminalCodes } from '../../../model/terminal-codes.ts';
import { HEADER } from '../seals.ts';
import { counterparts, type Piece, piecesOf } from './pieces.ts';
import { stretchesOf } from './stretches.ts';

/** Where the log's words stand as they were written. Readers work the other fields out, each in its own way. */
const TURN_FIELDS = ['text', 'summary', 'output', 'input'];
const HEADER_FIELDS = ['title', 'cwd', 'branch', 'repository'];

const TOKEN = new RegExp(String.raw`${MASK_PATTERN.source}|~|[\p{L}\p{N}]+`, 'gu');

/** Bounds the time that a comparison takes. */
const MOST_CHANGED_WORDS = 1000;

const tokensOf = (text: string): string[] => withoutTerminalCodes(text).match(TOKEN) ?? [];

const isMask = (token: string): boolean => token === '~' || token.startsWith(MASK_START);

function isMostlyIn(words: string[], others: string[]): boolean {
  const known = new Set(others);
  return words.length > 0 && words.filter((word) => known.has(word)).length * 2 >= words.length;
}

/**
 * Whether the log has words that `stored` lacks, in a place that neither masks. Unless the text `isFinal`,
 * it may also have grown at either end, or been replaced by another.
 */
function lacksWords(stored: string, logged: string, isFinal: boolean): boolean {
  if (stored === logged) return false;
  const [ours, theirs] = [tokensOf(stored), tokensOf(logged)];
  if (!isFinal && !isMostlyIn(ours, theirs)) return false;
  const kept = new Set(ours);
  const changes: ChangeObject<string[]>[] =
    diffArrays(ours, theirs, { maxEditLength: MOST_CHANGED_WORDS }) ?? [];
  return changes.some(({ added, value }, index) => {
    const replaced = changes[index - 1]?.removed ? changes[index - 1]!.value : [];
    const isGrowth = !isFinal && replaced.length === 0 && (index === 0 || index === changes.length - 1);
    return (
      added && !isGrowth && !value.concat(replaced).some(isMask) && value.some((word) => !kept.has(word))
    );
  });
}

function isScrubbed(stored: unknown, logged: unknown, fields?: string[]): boolean {
  if (typeof stored === 'string' && typeof logged === 'string') return lacksWords(stored, logged, false);
  if (!(stored instanceof Object && logged instanceof Object)) return false;
  return (fields ?? Object.keys(stored)).some((key) =>
    isScrubbed(Reflect.get(stored, key), Reflect.get(logged, key)),
  );
}

function isEdited([stored, logged]: [Piece['holder'], Piece['holder']]): boolean {
  if (stored.type === 'prompt' && logged.type === 'prompt') return lacksWords(stored.text, logged.text, true);
  // A later reader may find the part of an output that was cut.
  const wasCompleted =
    stored.type === 'call' && logged.type === 'call' && stored.truncated && !logged.truncated;
  return isScrubbed(stored, logged, wasCompleted ? ['input'] : TURN_FIELDS);
}

/** What seals would have told: the numbers of the turns that were changed or deleted, and `HEADER`. */
export function editsBeside(stored: Session, logged: Session): number[] {
  const numbers = new Set(stored.turns.map(({ number }) => number));
  const last = stored.turns.at(-1)?.number ?? 0;
  const turns = stretchesOf(stored.turns, logged.turns).flatMap(({ stored: ours, incoming }) => {
    if (ours.length === 0) return incoming.filter(({ number }) => number < last && !numbers.has(number));
    return counterparts(ours, incoming).entries().some(isEdited) ? ours : [];
  });
  return [
    ...(isScrubbed(stored, logged, HEADER_FIELDS) ? [HEADER] : []),
    ...turns.map(({ number }) => number),
  ];
}

const openingWords = ({ turns }: Session): string[] =>
  turns
    .slice(0, 1)
    .flatMap(piecesOf)
    .flatMap(({ holder }) =>
      holder.type === 'prompt' || holder.type === 'text' ? tokensOf(holder.text) : [],
    );

/** An edit to the first prompt must not make another conversation of it. */
export const mayBeEditedCopy = (stored: Session, logged: Session): boolean =>
  !stored.reading &&
  stored.startedAt === logged.startedAt &&
  isMostlyIn(openingWords(stored), openingWords(logged));
