// Claims of success that the user then contradicted.
import { turnAnchor } from '../../model/anchor.ts';
import { requestOf } from '../../model/conversation.ts';
import type { OpenItem } from '../../model/journal.ts';
import { opening, saidIn } from './prose.ts';
import type { TurnNotes } from './turn.ts';

const SUCCESS =
  /\b(?:fixed|resolved|works|working|verified|pass(?:es|ing)?|done|completed?|implemented|successfully|should (?:now )?work)\b|已(?:经)?(?:修复|解决|完成|实现)|修好|通过/i;
const DOUBT = /\b(?:not|cannot|unable|still|fail(?:s|ed|ing))\b(?! tests?\b)|n['’]t\b|未|没有|无法/i;

const FAILS = '(?:work|fix|help|detect|show|load|run|start|compil|build|pass|appear|render|display|open|sav)';
const CONTRADICTS = new RegExp(
  [
    String.raw`^(?:(?:no|nope|but|hmm+|well|ok|now)\W+)*(?:(?:it|that|this)(?:'s| is| does| did)(?:n't| (?:\w+ )?(?:not|only)) ${FAILS}|(?:(?:does|did)(?:n't| not)|not) (?:work|fix|help)|(?:it|that|this) (?:fails|failed|broke|crashes)|(?:I get the )?same (?:error|problem|issue|failure))`,
    String.raw`\bstill (?:fail|broken|crash|red\b|wrong|happen|the same|(?:get|see)\w* (?:the same|an? error|errors)|(?:not|(?:does|is|wo|ca)n't|does not) ${FAILS})`,
    '(?:还是|仍然|依然)(?:不行|不对|报错|失败|有问题|一样)|没(?:有)?(?:修好|解决|生效)',
  ].join('|'),
  'i',
);
const CONFIRMS =
  /^(?:(?:ok(?:ay)?|yes|yep|great|nice|good|perfect|thanks|now)\W+)*(?:(?:it|that|this)(?:'s| is)? )?(?:now )?(?:works|worked|working now|fixed(?: it| now)?|did it)(?: now)?(?:[.,!]|$)|^(?:好了|可以了|修好了|解决了)/i;
const SUPPOSES = /\b(?:if|whether|unless|sure|should)\b|如果|是否/i;

/** Far cheaper than the patterns above, and most prompts hold none. */
const CUES = /still|not|n['’]t|only|fail|broke|crash|same|work|fixed|did it|还是|仍然|依然|没|了/i;

const states = (sentences: string[], pattern: RegExp): boolean =>
  sentences.some((sentence) => pattern.test(sentence) && !SUPPOSES.test(sentence));

/** Marks each contradicted answer. The last stays open until the user says it works, or a new edit passes tests. */
export function contradictions(turns: TurnNotes[]): OpenItem[] {
  let claim: TurnNotes | undefined;
  let open: OpenItem[] = [];
  let edited = false;
  for (const notes of turns) {
    const { record, turn, acts, edits } = notes;
    const said =
      (claim || open.length > 0) && CUES.test(opening(requestOf(turn)?.text ?? '')) ? saidIn(turn) : [];
    const result = claim?.record.result;
    if (states(said, CONFIRMS)) open = [];
    else if (result && states(said, CONTRADICTS)) {
      result.contradictedBy = { anchor: turnAnchor(turn) };
      open = [
        { kind: 'contradicted', text: result.text, turn: turn.number, evidence: result.contradictedBy },
      ];
      edited = false;
    }
    for (const act of open.length > 0 ? acts : []) {
      edited ||= act.edits.length > 0;
      if (edited && act.run?.fact.result === 'passed') open = [];
    }
    const text = record.result?.byModel ? '' : (record.result?.text ?? '');
    if (!turn.abandoned && SUCCESS.test(text) && !DOUBT.test(text)) claim = notes;
    // A command that builds or restarts the app comes between a claim and its test.
    else if (edits.length > 0 || requestOf(turn)?.type === 'prompt') claim = undefined;
  }
  return open;
}
