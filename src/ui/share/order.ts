// What the panel's controls ask for, and the files that come of it.
import type { Bundle } from '../../analysis/export/bundle.ts';
import { type Choices, settle, type ExportView } from '../../analysis/export/choices.ts';
import { exportSession } from '../../analysis/export/export.ts';
import type { Source } from '../../analysis/export/select.ts';

export interface Order extends Partial<Omit<Choices, 'view'>> {
  content: ExportView | 'review';
  focus?: string;
  window?: number;
}

export function choicesOf({ content, ...order }: Order): Choices {
  if (content !== 'review') return settle({ ...order, view: content });
  return settle({ ...order, format: 'markdown', subagents: order.subagents === 'none' ? 'none' : 'inline' });
}

/** A `draft` is for its size alone, and skips the slow highlighting. */
export async function fulfil(source: Source, order: Order, draft: boolean = false): Promise<Bundle> {
  const choices = choicesOf(order);
  if (order.content === 'review') {
    const { turns, scope, attempts, subagents } = choices;
    const { focus, window } = order;
    const { reviewSession } = await import('../../analysis/export/review.ts');
    return reviewSession(source, {
      turns,
      scope,
      attempts,
      focus,
      window,
      withSubagents: subagents !== 'none',
    });
  }
  return exportSession(
    {
      ...source,
      writeHtml: async (selection) => (await import('./html.ts')).writeHtmlInBrowser(selection, draft),
    },
    choices,
  );
}

/** As one text, so subagents cannot have files of their own. */
export async function markdownOf(source: Source, order: Order): Promise<string> {
  const subagents = choicesOf(order).subagents === 'none' ? 'none' : 'inline';
  return (await fulfil(source, { ...order, format: 'markdown', subagents })).files[0].content;
}
