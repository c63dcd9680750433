// What a panel's controls ask for, and the files that come of it.
import type { Bundle } from './bundle.ts';
import { type Choices, type ExportView, settle } from './choices.ts';
import { type Exportable, exportSession } from './export.ts';

export interface Order extends Partial<Omit<Choices, 'view'>> {
  content: ExportView | 'review' | 'handoff';
  budget?: number;
  focus?: string;
  window?: number;
  windowLines?: number;
}

export function choicesOf({ content, ...order }: Order): Choices {
  if (content === 'handoff') return settle();
  if (content !== 'review') return settle({ ...order, view: content });
  return settle({ ...order, format: 'markdown', subagents: order.subagents === 'none' ? 'none' : 'inline' });
}

export async function fulfil(source: Exportable, order: Order): Promise<Bundle> {
  if (order.content === 'handoff')
    return (await import('../handoff/handoff.ts')).handoffBundle(source, order.budget);
  const choices = choicesOf(order);
  if (order.content !== 'review') return exportSession(source, choices);
  const { turns, scope, attempts, subagents } = choices;
  const { focus, window, windowLines } = order;
  const { reviewSession } = await import('./review.ts');
  const withSubagents = subagents !== 'none';
  return reviewSession(source, { turns, scope, attempts, focus, window, windowLines, withSubagents });
}

/** As one text, so subagents cannot have files of their own. */
export async function markdownOf(source: Exportable, order: Order): Promise<string> {
  const subagents = choicesOf(order).subagents === 'none' ? 'none' : 'inline';
  return (await fulfil(source, { ...order, format: 'markdown', subagents })).files[0].content;
}
