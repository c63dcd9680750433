// Which calls show the tool's own words. Cards and search both ask here, so that every hit can be seen.
import { changesOf } from './changes.ts';
import type { ToolCall } from './step.ts';

/** Whether the card says it better: as a file's text, a diff, a list or an answer. */
function isToldByCard({ card, status, images }: ToolCall): boolean {
  switch (card.kind) {
    case 'read':
      return status === 'ok' && !images;
    case 'todo':
      return status === 'ok';
    case 'edit':
    case 'write':
      return status === 'ok' && changesOf(card).length > 0;
    case 'search':
      return Boolean(card.hits?.length);
    case 'question':
      return card.questions.some(({ answers }) => answers?.length);
    case 'plan':
      return Boolean(card.approved);
    case 'shell':
    case 'web':
    case 'delegate':
    case 'script':
    case 'generic':
      return false;
  }
}

/** The call's output, or nothing where its card stands for it. */
export const shownOutput = (call: ToolCall): string => (isToldByCard(call) ? '' : call.output);
