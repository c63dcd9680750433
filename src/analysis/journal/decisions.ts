// Choices that a log states in so many words.
import { oneLine } from '../../model/conversation.ts';
import type { DecisionFact, Evidence } from '../../model/journal.ts';
import { opening, proseLines, sentencesOf, withoutMarkup } from './prose.ts';
import { type Link, opensWithAnswer } from '../../model/requests.ts';

const STATED = {
  user: /\b(?:(?:let['’]?s|we['’]ll|we will) (?:go with|stick with|use|keep|drop|switch to)|(?:I|we)(?:['’]ve| have)? decided|(?:use|keep) [^.]{1,60} instead|from now on)\b|^(?:go|stick) with\b|(?<!由你|你来|你)决定(?:用|采用|不|先)|就用|改用|以后都|选(?:择)?方案|采用方案/i,
  agent:
    /\b(?:I|we)(?:['’]ve| have)? (?:decided|chose|chosen|opted|went with|settled on)\b|^decision:|我(?:们|最终)?(?:决定|选择了|选用了|采用了)|^决定[:：]/i,
};

/** Far cheaper than the patterns above, and most messages hold none. */
const CUES = {
  user: /let['’]?s|we['’]ll|we will|decided|instead|now on|go with|stick with|决定|就用|改用|以后都|方案/i,
  agent: /deci[ds]|chose|opted|went with|settled on|决定|选择了|选用了|采用了/i,
};

const DECISION_LENGTH = 200;
const MOST_IN_A_MESSAGE = 3;

export function statedDecisions(kind: 'user' | 'agent', message: string, evidence: Evidence): DecisionFact[] {
  // Far down in a prompt, such words are more likely pasted than meant.
  const text = kind === 'user' ? opening(message) : message;
  if (!CUES[kind].test(text)) return [];
  return proseLines(text)
    .flatMap((line) => sentencesOf(withoutMarkup(line)))
    .filter((sentence) => STATED[kind].test(sentence) && !/[?？]$|^(?:if|should|如果)/i.test(sentence))
    .slice(0, MOST_IN_A_MESSAGE)
    .map((sentence) => ({ kind, text: oneLine(sentence, DECISION_LENGTH), evidence }));
}

const SHORT_CHOICE = 80;

/** A yes or no to a proposal, or a pick among options. Any other reply may as well be a change of subject. */
export function settles(reply: string, link: Link | undefined, question: string): boolean {
  if (/[?？]$/.test(reply)) return false;
  if (/\b(?:or|which)\b|还是|哪/i.test(question)) return reply.length <= SHORT_CHOICE && link !== 'continue';
  return (
    (link === 'continue' || opensWithAnswer(reply)) &&
    !/^(?:what|how|why|where|when|who)\b|什么|怎么/i.test(question)
  );
}

export function planTitle(plan: string): string {
  const lines = proseLines(opening(plan)).map(withoutMarkup);
  return oneLine(lines.find((line) => !/^(?:plan|summary|计划|方案)\W*$/i.test(line)) ?? '', DECISION_LENGTH);
}
