// The command `/book`. Its words may come in any order, except that a review's focus comes last.
import { formatNamed, FORMATS, VIEWS } from '../../analysis/export/choices.ts';
import { fulfil, type Order } from '../../analysis/export/order.ts';
import { reviewRequest } from '../../analysis/export/review.ts';
import { UserError } from '../../model/errors.ts';
import { saveInWorkspace } from './folder.ts';
import { type LiveSessions, sourceOf } from './live-sessions.ts';
import type { PluginSettings } from './settings.ts';

const USAGE = `/book takes any of: a format (${FORMATS.join(', ')}), a view (${VIEWS.join(', ')}), surface, and latest or the start of a session id. Or: /book review [focus], /book handoff.`;

interface Wish extends Partial<Order> {
  reference?: string;
}

const ID = /^(session-[\da-f-]+|[\da-f][\da-f-]{3,})$/;
/** In a focus, "face" and "2024" are words. */
const UNMISTAKABLE_ID = /^(session-[\da-f-]+|(?=.*\d)[\da-f][\da-f-]{5,})$/;

function meaningOf(word: string, isInReview: boolean): Wish | undefined {
  if (word === 'surface') return { scope: 'surface' };
  if (word === 'latest' || (isInReview ? UNMISTAKABLE_ID : ID).test(word)) return { reference: word };
  if (isInReview) return undefined;
  const content = ([...VIEWS, 'review', 'handoff'] as const).find((each) => each === word);
  const format = formatNamed(word);
  return content ? { content } : format && { format };
}

export function parseBook(typed: string): Wish {
  const wish: Wish = {};
  for (const { 0: word, index } of typed.matchAll(/\S+/g)) {
    const isInReview = wish.content === 'review';
    const meaning = meaningOf(word.toLowerCase(), isInReview);
    if (!meaning && isInReview) return { ...wish, focus: typed.slice(index).trim() };
    if (!meaning) throw new UserError(`${JSON.stringify(word)} is not known. ${USAGE}`);
    if (Object.keys(meaning).some((key) => key in wish))
      throw new UserError(`${JSON.stringify(word)} is one choice too many. ${USAGE}`);
    Object.assign(wish, meaning);
  }
  return wish;
}

/** Answers with the path of what it wrote. */
export async function runBook(
  sessions: LiveSessions,
  settings: PluginSettings,
  current: string,
  typed: string,
): Promise<string> {
  const { reference, ...wish } = parseBook(typed);
  const source = sourceOf(await sessions.named(current, reference));
  const bundle = await fulfil(source, { content: 'full', format: settings.format, ...wish });
  const path = saveInWorkspace(await sessions.folderOf(current), settings, bundle);
  return wish.content === 'review' ? `${path}\nTell an agent: ${reviewRequest(path)}` : path;
}
