// The prose of a message, apart from its code and markup.
import { requestOf } from '../../model/conversation.ts';
import type { Turn } from '../../model/turn.ts';

/** Only so much of a message is looked at, which keeps a pasted log from slowing every rule. */
const WINDOW = 1200;

/** The lines of a message that are its writer's own prose: no code, quotes, tables or rules. */
export function proseLines(markdown: string): string[] {
  let fenced = false;
  return markdown.split('\n').flatMap((raw) => {
    const line = raw.trim();
    if (/^(```|~~~)/.test(line)) fenced = !fenced;
    else if (!fenced && line !== '' && !/^[>|]|^[-=*_]{3,}$/.test(line)) return [line];
    return [];
  });
}

export const LIST_ITEM = /^(?:[-*+•]|\d{1,2}[.)、]|[A-D][.)])\s+/;

export const withoutMarkup = (line: string): string =>
  line
    .replace(/^#{1,6} /, '')
    .replace(LIST_ITEM, '')
    .replace(/!?\[([^[\]]{1,200})\]\([^()\s]{1,400}\)/g, '$1')
    .replace(/`([^`]*)`|\*\*/g, '$1');

export const sentencesOf = (line: string): string[] => line.split(/(?<=[.!?])\s+|(?<=[。！？])/);

export const opening = (text: string): string => text.slice(0, WINDOW);

/** The first sentences that a person typed to start a turn. */
export function saidIn(turn: Turn): string[] {
  const request = requestOf(turn);
  if (request?.type !== 'prompt' || request.from !== 'human' || turn.abandoned) return [];
  return proseLines(opening(request.text).replaceAll('’', "'")).flatMap(sentencesOf);
}

/** The last lines of a message, with any code block that they start inside left out. */
export function closingLines(text: string): string[] {
  const cut = text.length > WINDOW ? text.indexOf('\n', text.length - WINDOW) + 1 : 0;
  const insideFence = (text.slice(0, cut).match(/^\s{0,8}(```|~~~)/gm)?.length ?? 0) % 2 === 1;
  return proseLines((insideFence ? '```\n' : '') + text.slice(cut)).map((line) => line.slice(-WINDOW));
}

const COMMON =
  /^(about|add|after|again|also|and|back|can|change|code|could|does|file|files|fix|for|from|have|into|just|let|like|make|more|need|new|not|now|please|return|same|should|some|that|the|them|then|there|this|update|use|want|what|when|with|work|would|you|一下|这个|那个|我们|帮我|修改|回到|文件|代码|可以|问题|现在|继续)$/;

/** The words that tell one request from another. Chinese, which has no spaces, gives pairs of characters. */
export function keywordsOf(text: string): Set<string> {
  const words = [...text.toLowerCase().matchAll(/\b([a-z]\w{2,})|(?=(\p{sc=Han}{2}))/gu)];
  return new Set(
    words
      .map((match) => match[1] ?? match[2] ?? '')
      .filter((word) => !COMMON.test(word))
      .map((word) => word.replace(/s$/, '')),
  );
}
