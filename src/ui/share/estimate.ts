// The counts and size of an export, in words, before anything is downloaded.
import { estimateTokens } from '../../analysis/export/bundle.ts';
import { EmptyExport } from '../../analysis/export/refusal.ts';
import { select, selections, type Source } from '../../analysis/export/select.ts';
import { formats } from '../../model/words/format.ts';
import { countSession } from '../../model/stats.ts';
import { language } from '../frame/client/page.ts';
import { choicesOf, fulfil, type Order } from './order.ts';
import { t } from './words.ts';

export type Estimate = { counts: string; size: string } | { refusal: string };

const joined = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' · ');

function formatSize(bytes: number): string {
  return bytes < 999_500 ? `${Math.max(1, Math.round(bytes / 1000))} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function countsOf(source: Source, order: Order): string {
  const selection = select(source, choicesOf(order));
  const { turns } = selection.session;
  const included = selections(selection);
  const { steps, toolCalls, reasoningBlocks } = countSession({
    turns: included.flatMap(({ session }) => session.turns),
    counts: { inherited: true },
  });
  const subagents = included.length - 1;
  const details = {
    full: joined(t('stepCount', { count: steps }), t('callCount', { count: toolCalls })),
    conversation: t('messageCount', { count: turns.reduce((sum, { entries }) => sum + entries.length, 0) }),
    reasoning: t('reasoningCount', { count: reasoningBlocks }),
    review: t('reasoningCount', { count: reasoningBlocks }),
  };
  return joined(
    t('turnCount', { count: turns.length }),
    details[order.content],
    subagents > 0 && t('subagentCount', { count: subagents }),
  );
}

export async function estimate(source: Source, order: Order): Promise<Estimate> {
  if (order.turns?.length === 0) return { refusal: t('noPick') };
  try {
    const { files, isFolder } = await fulfil(source, order, true);
    const texts = files.map(({ content }) => content);
    const size = formatSize(new Blob(texts).size);
    const tokens = formats(language).compact(texts.reduce((sum, text) => sum + estimateTokens(text), 0));
    return {
      counts: countsOf(source, order),
      size: joined(
        isFolder && t('zipped', { count: files.length }),
        choicesOf(order).format === 'html' ? t('about', { size }) : joined(size, t('tokens', { tokens })),
      ),
    };
  } catch (error) {
    return { refusal: t(error instanceof EmptyExport ? error.reason : 'failed') };
  }
}
