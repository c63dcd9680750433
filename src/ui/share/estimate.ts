// The counts and size of an export, in words, before anything is downloaded.
import { choicesOf, type Order } from '../../analysis/export/order.ts';
import type { Outlook } from '../../analysis/export/outlook.ts';
import { formats } from '../../model/words/format.ts';
import { pageLanguage } from '../frame/client/page.ts';
import { t } from './words.ts';

export type Estimate = { counts: string; size: string } | { refusal: string };

export const joined = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' · ');

function formatSize(bytes: number): string {
  return bytes < 999_500 ? `${Math.max(1, Math.round(bytes / 1000))} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function estimate(outlook: Outlook, order: Order): Estimate {
  if ('refusal' in outlook) return { refusal: t(outlook.refusal) };
  const { turns, steps, toolCalls, messages, reasoningBlocks, subagents, files } = outlook;
  const details = {
    full: joined(t('stepCount', { count: steps }), t('callCount', { count: toolCalls })),
    conversation: t('messageCount', { count: messages }),
    reasoning: t('reasoningCount', { count: reasoningBlocks }),
    handoff: false as const,
    review: t('reasoningCount', { count: reasoningBlocks }),
  };
  const size = formatSize(outlook.bytes);
  const tokens = formats(pageLanguage()).compact(outlook.tokens);
  return {
    counts: joined(
      t('turnCount', { count: turns }),
      details[order.content],
      subagents > 0 && t('subagentCount', { count: subagents }),
    ),
    size: joined(
      files !== undefined && t('zipped', { count: files }),
      choicesOf(order).format === 'html' ? t('about', { size }) : joined(size, t('tokens', { tokens })),
    ),
  };
}
