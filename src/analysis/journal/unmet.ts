// Requests for a pull request, a commit or a push after which no call can have made one.
import { turnAnchor } from '../../model/anchor.ts';
import { oneLine, requestOf } from '../../model/conversation.ts';
import type { OpenItem } from '../../model/journal.ts';
import type { Act } from './acts.ts';
import { opening, saidIn } from './prose.ts';
import type { TurnNotes } from './turn.ts';
import { wentWrong } from './verdict.ts';

interface Deliverable {
  asked: RegExp;
  facts: 'pullRequests' | 'commits' | 'deliveries';
  /** In the command, script or tool name of any call that may have done it. */
  hint: RegExp;
}

const order = (words: string): RegExp =>
  new RegExp(String.raw`(?:^|[,;] |\b(?:and|then|please|now|done|you) )${words}`, 'i');

const DELIVERABLES: Deliverable[] = [
  {
    asked: order(
      String.raw`(?:create|open|make|raise|submit) (?:an? |the )?(?:draft |new )?(?:pr|(?:pull|merge) request)(?:[.,!?]|$| (?:for|with|to|against|and)\b)|(?:创建|提|开)一?个? ?PR`,
    ),
    facts: 'pullRequests',
    hint: /\b[pm]r (?:create|edit|view)|(?:pull|merge).?request|\/pulls\b|\bsubmit\b/i,
  },
  {
    asked: order(
      String.raw`commit(?:[.!]|$| (?:it|this|everything|and push|(?:the|these|your|all) changes)\b)`,
    ),
    facts: 'commits',
    hint: /commit/i,
  },
  {
    asked: order(String.raw`push(?:[.!]|$| (?:the branch|to (?:origin|main|master|github))\b)`),
    facts: 'deliveries',
    hint: /push|pr create/i,
  },
];

const MAY_ASK = /commit|push|\bpr\b|(?:pull|merge) request/i;
const NO_ORDER = /\b(?:if|not|never|how|should|before|after|did|I|I'll|we)\b|n't\b|不|别/i;
const SENTENCE_LENGTH = 160;

function mayHaveDone({ call }: Act, hint: RegExp): boolean {
  const { card, status, tool } = call;
  const text = card.kind === 'shell' ? card.command : card.kind === 'script' ? card.code : tool;
  return status === 'ok' && hint.test(text) && !wentWrong(call);
}

export function unmetRequests(turns: TurnNotes[]): OpenItem[] {
  const orders = turns.flatMap(({ turn }, index) =>
    MAY_ASK.test(opening(requestOf(turn)?.text ?? ''))
      ? saidIn(turn).flatMap((sentence) => (NO_ORDER.test(sentence) ? [] : [{ turn, index, sentence }]))
      : [],
  );
  const unmet = DELIVERABLES.flatMap(({ asked, facts, hint }) => {
    const last = orders.findLast(({ sentence }) => asked.test(sentence));
    const meets = ({ acts, record }: TurnNotes): boolean =>
      record[facts].length > 0 || acts.some((act) => mayHaveDone(act, hint));
    return last && !turns.slice(last.index).some(meets) ? [last] : [];
  });
  return [...new Set(unmet)].map(({ turn, sentence }) => ({
    kind: 'undelivered',
    text: oneLine(sentence, SENTENCE_LENGTH),
    turn: turn.number,
    evidence: { anchor: turnAnchor(turn) },
  }));
}
