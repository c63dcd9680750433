// What a panel shows of a session and of an order, before any file is made. Plain data.
import { requestLine, requestOf } from '../../model/conversation.ts';
import type { SessionTree } from '../../model/session.ts';
import { countSession, type Stats } from '../../model/stats.ts';
import { stepsOf } from '../../model/walk.ts';
import { estimateTokens } from './bundle.ts';
import type { Exportable } from './export.ts';
import { choicesOf, fulfil, type Order } from './order.ts';
import { EmptyExport } from './refusal.ts';
import { select, selections } from './select.ts';

export interface TurnPreview {
  number: number;
  request: string;
  hasImage: boolean;
}

/** What there is to choose from. */
export interface Contents {
  turns: TurnPreview[];
  hasSubagents: boolean;
}

const PREVIEW_LENGTH = 120;

export const contentsOf = ({ session, children }: SessionTree): Contents => ({
  hasSubagents: children.length > 0,
  turns: session.turns.map((turn) => {
    const request = requestOf(turn);
    return {
      number: turn.number,
      request: requestLine(request?.text ?? '', PREVIEW_LENGTH),
      hasImage: request?.type === 'prompt' && Boolean(request.images),
    };
  }),
});

/** Turns and messages are the session's own; the other counts take in its subagents. Tokens are estimates. */
export interface Measures extends Omit<Stats, 'prompts'> {
  messages: number;
  subagents: number;
  reasoningCharacters: number;
  reasoningTokens: number;
  /** Absent for a single file. */
  files?: number;
  bytes: number;
  tokens: number;
}

export type Outlook = Measures | { refusal: EmptyExport['reason'] | 'noPick' };

const sum = <Item>(items: Item[], sizeOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + sizeOf(item), 0);

async function measure(source: Exportable, order: Order): Promise<Measures> {
  const { files, isFolder } = await fulfil(source, order);
  const texts = files.map(({ content }) => content);
  const selection = select(source, choicesOf(order));
  const included = selections(selection);
  const turns = included.flatMap(({ session }) => session.turns);
  const thoughts = turns
    .flatMap(stepsOf)
    .flatMap(({ blocks }) => blocks.flatMap((block) => (block.type === 'reasoning' ? block.text : [])));
  return {
    ...countSession({ turns, counts: { inherited: true } }),
    turns: selection.session.turns.length,
    messages: sum(selection.session.turns, ({ entries }) => entries.length),
    subagents: included.length - 1,
    reasoningCharacters: sum(thoughts, ({ length }) => length),
    reasoningTokens: sum(thoughts, estimateTokens),
    files: isFolder ? files.length : undefined,
    bytes: new Blob(texts).size,
    tokens: sum(texts, estimateTokens),
  };
}

export async function outlookOf(source: Exportable, order: Order): Promise<Outlook> {
  if (choicesOf(order).turns?.length === 0) return { refusal: 'noPick' };
  try {
    return await measure(source, order);
  } catch (error) {
    if (error instanceof EmptyExport) return { refusal: error.reason };
    throw error;
  }
}
