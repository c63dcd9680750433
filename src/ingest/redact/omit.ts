// Leaves whole parts out of a session. Free of zod and Node, so that exports in the browser can use it too.
import type { ToolCard } from '../../model/card.ts';
import type { Session } from '../../model/session.ts';
import type { Block, Step, ToolCall } from '../../model/step.ts';
import type { Entry } from '../../model/turn.ts';
import type { RedactSettings } from './settings.ts';

type OmittedParts = Readonly<RedactSettings['omit']>;

/** The parts to leave out of one entry or block. */
type PartsOf = (holder: Entry | Block) => OmittedParts;

export const OMITTED_OUTPUT = '[output left out]';

function without<T extends object>(value: T, key: keyof T): T {
  const { [key]: _, ...rest } = value;
  return rest as T;
}

/** The text that `toolOutput` leaves out of an entry or block. */
export function outputOf(holder: Entry | Block): string | undefined {
  if (holder.type === 'call' || holder.type === 'command') return holder.output;
  return 'topic' in holder && (holder.topic === 'monitor' || holder.topic === 'hook')
    ? holder.text
    : undefined;
}

/** Search hits and web results are output too; the changes of an edit are what the agent wrote. */
function cardWithoutOutput(card: ToolCard): ToolCard {
  switch (card.kind) {
    case 'search':
      return without(card, 'hits');
    case 'web':
      return without(card, 'results');
    case 'shell':
    case 'read':
    case 'edit':
    case 'write':
    case 'todo':
    case 'question':
    case 'plan':
    case 'delegate':
    case 'script':
    case 'generic':
      return card;
  }
}

function omitFromCall(call: ToolCall, partsOf: PartsOf): ToolCall {
  const omit = partsOf(call);
  const kept = omit.includes('images') || omit.includes('toolOutput') ? without(call, 'images') : { ...call };
  if (omit.includes('toolOutput')) {
    const hadHits = call.card.kind === 'search' && call.card.hits?.length;
    kept.output = call.output || hadHits ? OMITTED_OUTPUT : '';
    kept.card = cardWithoutOutput(call.card);
  }
  if (call.nested) kept.nested = call.nested.map((nested) => omitFromCall(nested, partsOf));
  return kept;
}

function omitFromStep(step: Step, partsOf: PartsOf): Step {
  const isKept = (block: Block): boolean =>
    !(block.type === 'reasoning' && partsOf(block).includes('reasoning')) &&
    !(block.type === 'image' && partsOf(block).includes('images'));
  const blocks = step.blocks
    .filter(isKept)
    .map((block) => (block.type === 'call' ? omitFromCall(block, partsOf) : block));
  const attempts = step.attempts?.map((attempt) => ({ ...attempt, blocks: attempt.blocks.filter(isKept) }));
  return { ...step, blocks, ...(attempts && { attempts }) };
}

function omitFromEntry(entry: Entry, partsOf: PartsOf): Entry {
  if (entry.type === 'step') return omitFromStep(entry, partsOf);
  const omit = partsOf(entry);
  // An image without `media` shows that the prompt had one, which its text may refer to.
  if (entry.type === 'prompt' && entry.images && omit.includes('images'))
    return { ...entry, images: entry.images.map((image) => without(image, 'media')) };
  if (entry.type === 'command' && entry.output && omit.includes('toolOutput'))
    return { ...entry, output: OMITTED_OUTPUT };
  return 'text' in entry && outputOf(entry) && omit.includes('toolOutput')
    ? { ...entry, text: OMITTED_OUTPUT }
    : entry;
}

/** Never changes `session`. E-mail addresses are not a part: the redactor masks them. */
export function omitParts<S extends Session>(
  session: S,
  omit: OmittedParts,
  spared?: Map<object, OmittedParts>,
): S {
  if (omit.every((part) => part === 'emails')) return session;
  const partsOf: PartsOf = (holder) => omit.filter((part) => !spared?.get(holder)?.includes(part));
  const turns = session.turns.map((turn) => ({
    ...turn,
    entries: turn.entries.map((entry) => omitFromEntry(entry, partsOf)),
  }));
  return { ...session, turns };
}
