// How a turn is laid out: what is said stays on the page, and the work between it folds.
import { hasFailed } from '../../model/changes.ts';
import { answerOf } from '../../model/conversation.ts';
import type { Block, ToolCall } from '../../model/step.ts';
import type { Entry, Turn } from '../../model/turn.ts';

/** An entry, or of a step that ends in the answer, the blocks from `from` up to `to`. */
export interface EntrySlice {
  entry: Entry;
  index: number;
  from?: number;
  to?: number;
}

/** A piece on the bare page, or a stretch of work. */
export type TurnSection = EntrySlice | EntrySlice[];

const isWork = (entry: Entry): boolean =>
  entry.type === 'step' ||
  entry.type === 'context' ||
  entry.type === 'report' ||
  (entry.type === 'notice' && entry.kind === 'mode');

export function segmentsOf(turn: Turn): TurnSection[] {
  const answer = answerOf(turn);
  const segments: TurnSection[] = [];
  const addWork = (piece: EntrySlice): void => {
    const last = segments.at(-1);
    if (Array.isArray(last)) last.push(piece);
    else segments.push([piece]);
  };
  for (const [index, entry] of turn.entries.entries()) {
    if (entry === answer?.step) {
      const from = entry.blocks.indexOf(answer.blocks[0]!);
      if (from > 0 || entry.attempts?.length) addWork({ entry, index, to: from });
      segments.push({ entry, index, from });
    } else if (isWork(entry)) addWork({ entry, index });
    else segments.push({ entry, index });
  }
  // A fold with no step in it would have nothing to count.
  return segments.flatMap((segment): TurnSection[] | TurnSection =>
    Array.isArray(segment) && segment.some(({ entry }) => entry.type === 'step') ? [segment] : segment,
  );
}

export const blocksOf = ({ entry, from, to }: EntrySlice): Block[] =>
  entry.type === 'step' ? entry.blocks.slice(from, to) : [];

/** The calls among some blocks, with those nested in scripts. */
export const callsIn = (blocks: Block[]): ToolCall[] =>
  blocks.flatMap((block) => (block.type === 'call' ? [block, ...callsIn(block.nested ?? [])] : []));

export const isLookup = (block: Block): boolean =>
  block.type === 'call' &&
  (block.card.kind === 'read' || block.card.kind === 'search') &&
  block.status === 'ok' &&
  !block.images &&
  !hasFailed(block);

const GROUP_SIZE = 3;

/** Gathers neighbours that only look things up, where they make three lookups or more. */
export function groupLookups<Item extends object>(
  items: Item[],
  lookupsIn: (item: Item) => number,
): (Item | Item[])[] {
  const grouped: (Item | Item[])[] = [];
  let run: Item[] = [];
  let count = 0;
  const endRun = (): void => {
    if (count >= GROUP_SIZE && run.length > 1) grouped.push(run);
    else for (const item of run) grouped.push(item);
    run = [];
    count = 0;
  };
  for (const item of items) {
    const lookups = lookupsIn(item);
    if (lookups === 0) endRun();
    (lookups === 0 ? grouped : run).push(item);
    count += lookups;
  }
  endRun();
  return grouped;
}

export interface ContextMarks {
  superseded?: boolean;
  inherited?: boolean;
}

/** The marks that all these entries share, which are shown once above them. */
export const sharedMarks = (entries: ContextMarks[]): ContextMarks => ({
  superseded: entries.length > 0 && entries.every((entry) => entry.superseded),
  inherited: entries.length > 0 && entries.every((entry) => entry.inherited),
});
