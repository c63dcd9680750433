// Questions put to the user, by a tool or at the close of an answer.
import { oneLine } from '../../model/conversation.ts';
import type { QuestionFact } from '../../model/journal.ts';
import { LIST_ITEM, closingLines, sentencesOf, withoutMarkup } from './prose.ts';
import type { Deed } from './work.ts';

export const QUESTION_LENGTH = 200;

const ASKS =
  /[?？][)）"”*]*$|^please (?:confirm|choose|pick|tell me|provide|clarify)\b|^let me know which\b|请(?:你|您)?(?:确认|选择|告诉我|提供)/i;
/** Far cheaper than reading the lines, and most answers ask nothing. */
const MAY_ASK = /[?？请]|please |let me know/i;
const PLEASANTRY =
  /anything else|something else\?|(?:how|what) (?:can|may) I (?:help|do|assist)|what (?:would|do) you (?:like|want|need)(?: me)?(?: to (?:do|work on|tackle|build)| help)|what's (?:next|on your mind)|any (?:other )?questions|make sense\?|还有(?:什么|其他|别的)|有什么.{0,6}(?:帮|需要)|^如果?(?:有|还|你|您)?.{0,4}需要/i;
const OFFER =
  /^(?:would you like|do you want|want) (?:me )?to\b|^(?:shall|should) I (?:also|go ahead|commit|push)\b|(?:需要|要不要|要)我/i;

/** An offer of more work, which holds nothing up once the request itself is met. */
export const isOffer = (question: string): boolean => OFFER.test(question);

const AFTERWORD = /^(?:let me know|once (?:you|I)|(?:just )?(?:reply|tell me))\b|^告诉我|^确认后/i;

export function closingQuestion(answer: string): string | undefined {
  if (!MAY_ASK.test(answer)) return undefined;
  const lines = closingLines(answer);
  const lastProse = lines.findLastIndex((line) => !LIST_ITEM.test(line));
  // A question may be followed by its options, or be the last in a list of questions.
  const candidates = [lines[Math.max(lastProse, 0)], lines.at(-1)];
  if (AFTERWORD.test(lines.at(-1) ?? '')) candidates.push(lines.at(-2));
  for (const line of candidates) {
    const sentences = sentencesOf(withoutMarkup(line ?? '')).slice(-2);
    // "Why? Because…" asks nothing of the reader.
    const remark = sentences.length === 2 && !/\b(?:I|you|if|otherwise)\b|我|你|您/i.test(sentences[1] ?? '');
    const question = sentences.slice(remark ? 1 : 0).find((sentence) => ASKS.test(sentence));
    if (question && !PLEASANTRY.test(question)) return oneLine(question, QUESTION_LENGTH);
  }
  return undefined;
}

export function questionsAsked({ call: { card, status }, evidence }: Deed): QuestionFact[] {
  if (card.kind !== 'question' || status === 'failed' || status === 'skipped') return [];
  return card.questions.map(({ question, answers }) => ({
    question: oneLine(question, QUESTION_LENGTH),
    answer: oneLine(answers?.join(', ') ?? '', QUESTION_LENGTH) || undefined,
    evidence,
  }));
}
