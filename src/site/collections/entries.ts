// What each collection holds of one session. Our pages and other people's sites both read these.
import type { StoreReader } from '../../archive/catalog/reader.ts';
import { callAnchor, sessionUrl, stepAnchor, turnAnchor } from '../../model/anchor.ts';
import { answerOf, requestOf } from '../../model/conversation.ts';
import type { Block, Step } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { placedCalls, stepsOf } from '../../model/walk.ts';
import type { CollectionName, EntryData } from './schemas.ts';

export interface CollectionEntry<Name extends CollectionName> {
  id: string;
  data: EntryData<Name>;
}

export type ReadEntries<Name extends CollectionName> = (
  store: StoreReader,
  session: string,
) => CollectionEntry<Name>[];

type Position = Pick<EntryData<'turns'>, 'session' | 'turn' | 'anchor' | 'url'>;

const idOf = (session: string, anchor: string): string => `${session}/${anchor}`;

const positionOf = (session: string, turn: Turn, anchor: string): Position => ({
  session,
  turn: turn.number,
  anchor,
  url: sessionUrl(session, anchor),
});

/** Reasoning has no anchor of its own, so it is numbered within its step. */
function reasoningIds(stepId: string, { blocks }: Step): Map<Block, string> {
  const thoughts = blocks.filter(({ type }) => type === 'reasoning');
  return new Map(thoughts.map((block, index) => [block, `${stepId}-r${index + 1}`]));
}

function turnEntries(session: string, turn: Turn): CollectionEntry<'turns'>[] {
  const anchor = turnAnchor(turn);
  const entries = turn.entries.map((entry) =>
    entry.type === 'step' ? { type: entry.type, id: idOf(session, stepAnchor(turn, entry)) } : entry,
  );
  const request = requestOf(turn)?.text;
  const answer = answerOf(turn)
    ?.blocks.map(({ text }) => text)
    .join('\n\n');
  const data = { ...turn, ...positionOf(session, turn, anchor), request, answer, entries };
  return [{ id: idOf(session, anchor), data }];
}

function stepEntries(session: string, turn: Turn): CollectionEntry<'steps'>[] {
  return stepsOf(turn).map((step) => {
    const anchor = stepAnchor(turn, step);
    const id = idOf(session, anchor);
    const thoughts = reasoningIds(id, step);
    const blocks = step.blocks.map((block) => {
      if (block.type === 'call') return { type: block.type, id: callAnchor(id, block) };
      return block.type === 'reasoning' ? { type: block.type, id: thoughts.get(block)! } : block;
    });
    return { id, data: { ...step, ...positionOf(session, turn, anchor), blocks } };
  });
}

function reasoningEntries(session: string, turn: Turn): CollectionEntry<'reasoning'>[] {
  return stepsOf(turn).flatMap((step) => {
    const anchor = stepAnchor(turn, step);
    const ids = reasoningIds(idOf(session, anchor), step);
    const position = { ...positionOf(session, turn, anchor), step: step.number };
    return step.blocks
      .filter((block) => block.type === 'reasoning')
      .map((block) => ({ id: ids.get(block)!, data: { ...block, ...position } }));
  });
}

function cardEntries(session: string, turn: Turn): CollectionEntry<'toolCards'>[] {
  return placedCalls(turn).map(({ call, step, anchor }) => {
    const id = idOf(session, anchor);
    const nested = call.nested?.map((each) => callAnchor(id, each)) ?? [];
    return { id, data: { ...call, ...positionOf(session, turn, anchor), step: step.number, nested } };
  });
}

const fromTurns =
  <Name extends CollectionName>(
    read: (session: string, turn: Turn) => CollectionEntry<Name>[],
  ): ReadEntries<Name> =>
  (store, id) =>
    store.session(id).tree.session.turns.flatMap((turn) => read(id, turn));

export const ENTRIES: { [Name in CollectionName]: ReadEntries<Name> } = {
  sessions: (store, id) => [{ id, data: store.summary(id) }],
  turns: fromTurns<'turns'>(turnEntries),
  steps: fromTurns<'steps'>(stepEntries),
  reasoning: fromTurns<'reasoning'>(reasoningEntries),
  toolCards: fromTurns<'toolCards'>(cardEntries),
  journals: (store, id) => [{ id, data: store.session(id).journal }],
};
