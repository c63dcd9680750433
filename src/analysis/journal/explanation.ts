// The agent's own words on the way to a call.
import { parseAnchor } from '../../model/anchor.ts';
import { oneLine } from '../../model/conversation.ts';
import type { Block } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { closingLines, LIST_ITEM, opening, proseLines, sentencesOf, withoutMarkup } from './prose.ts';

const EXPLANATION_LENGTH = 400;
/** Shorter words, such as "Now the tests.", are given with those before them. */
const ENOUGH = 120;
/** Words further back than this many blocks are about something else. */
const FURTHEST = 40;

const DIAGNOSIS =
  /\b(?:root cause|found (?:it|the)|(?:bug|problem|issue|cause|fix|reason) (?:is|was)|because)\b|根本?因|原因是|问题(?:在|是)|因为/i;
const CHEER =
  /^(?:perfect|great|excellent|good|done|ok(?:ay)?|好的|(?:\w+ )?(?:tests?|build) pass(?:es|ed)?)\W*$/i;
const LOOK_AROUND =
  /^(?:(?:now|first|next),? )?(?:let me|let['’]s|I['’]ll|I will|I need to) (?:(?:now|also|first|start by) )?(?:look|check|read|search|see|examine|explore|inspect|trace|run|verify|find)(?:ing)?\b|^(?:让我|我)先?来?(?:看|查|检查|运行)/i;

type Words = Extract<Block, { text: string }>;

/** Nearest first, back to the last prompt. */
function blocksBefore(turn: Turn, step: number | undefined, call: number | undefined): Block[] {
  const at = turn.entries.findIndex((entry) => entry.type === 'step' && entry.number === step);
  const blocks: Block[] = [];
  for (let index = at; blocks.length < FURTHEST; index--) {
    const entry = turn.entries[index];
    if (!entry || entry.type === 'prompt') break;
    if (entry.type !== 'step') continue;
    const isOwn = (block: Block): boolean => block.type === 'call' && block.number === call;
    const end = index === at ? entry.blocks.findIndex(isOwn) : entry.blocks.length;
    blocks.push(...entry.blocks.slice(Math.max(0, end - FURTHEST), end).reverse());
  }
  return blocks;
}

const CLOSED = /[.!?:;…。！？：；]$/;

/** A list item, a heading or the words before some code would run into the next line. A wrapped line should. */
function closed(line: string, next: string | undefined): string {
  const text = withoutMarkup(line);
  const startsAnew = next !== undefined && (LIST_ITEM.test(next) || /^[\p{Lu}#*]/u.test(next));
  if (!startsAnew || CLOSED.test(text) || text.endsWith(',')) return text;
  return text + (LIST_ITEM.test(line) ? ';' : '…');
}

export const namesCause = (text: string): boolean => DIAGNOSIS.test(text);

/** A message makes its point first. Reasoning, and words that lead into a call, come to it last. A cause beats both. */
function pointOf({ type, text }: Words, room: number, hasLooked: boolean): string {
  const pointIsLast = type !== 'text' || (/[:：]$/.test(text.trimEnd()) && !namesCause(opening(text)));
  const lines = pointIsLast ? closingLines(text) : proseLines(opening(text));
  const sentences = lines
    .map((line, index) => closed(line, lines[index + 1]))
    .map((line) => line + (CLOSED.test(line) ? '\n' : ' '))
    .join('')
    .trim()
    .split('\n')
    .flatMap(sentencesOf)
    .filter((sentence, index, all) => {
      // "Let me verify…" right before an edit announces that edit.
      const isLook = LOOK_AROUND.test(sentence) && (hasLooked || index < all.length - 1);
      return namesCause(sentence) || !(isLook || CHEER.test(sentence));
    });
  const cause = sentences.findIndex(namesCause);
  const from = (start: number): string => sentences.slice(start).join(' ');
  const latestStart = cause >= 0 ? cause : pointIsLast ? sentences.length - 1 : 0;
  let start = 0;
  while (start < latestStart && from(start).length > room) start++;
  return oneLine(from(start), room);
}

const isEdit = (block: Block): boolean =>
  block.type === 'call' &&
  block.status === 'ok' &&
  (block.card.kind === 'edit' || block.card.kind === 'write');

function wordsIn(block: Block): Words | undefined {
  if (block.type === 'text' || block.type === 'reasoning') return block;
  const card = block.type === 'call' ? block.card : undefined;
  return card?.kind === 'plan' && card.approved ? { type: 'text', text: card.plan } : undefined;
}

/** What the agent said or thought before the call at `anchor`, as one line. `turns` are its own session's. */
export function explanationOf(turns: Turn[], anchor: string): string | undefined {
  const address = parseAnchor(anchor);
  const turn = turns.find(({ number }) => number === address?.turn);
  let [explanation, hasSpoken, hasLooked] = ['', false, false];
  for (const block of turn ? blocksBefore(turn, address?.step, address?.calls[0]) : []) {
    if (explanation.length >= ENOUGH || (hasSpoken && isEdit(block))) break;
    hasLooked ||= block.type === 'call' && !isEdit(block);
    const words = wordsIn(block);
    if (!words) continue;
    hasSpoken = true;
    const room = EXPLANATION_LENGTH - explanation.length;
    const point = pointOf(words, room, hasLooked);
    // The end of a long train of thought adds little to a sentence that stands on its own.
    if (explanation.length >= ENOUGH / 2 && words.text.length > room && !namesCause(point)) break;
    explanation = `${point} ${explanation}`.trim();
  }
  return explanation || undefined;
}
