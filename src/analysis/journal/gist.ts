// The start of an answer, as one line that stands for the whole.
import { oneLine } from '../../model/conversation.ts';
import { LIST_ITEM, opening, sentencesOf, withoutMarkup } from './prose.ts';

const INTERJECTION =
  /^(?:(?:perfect|great|excellent|good|done|all set|ok(?:ay)?|sure)[.!]\s+|(?:好的|完美|太好了)[，。！]\s*)(?=\S)/i;
const HEADING = /^#{1,6} |^\*\*[^*]+[^.!。！*]\*\*$/;
const RULE_OR_TABLE = /^[-=*_]{3,}$|^\|/;
const LEADS_IN = /[:：]$/;
const ENOUGH = 20;
const GIST_LENGTH = 240;

export function gistOf(answer: string): string {
  const start = opening(answer);
  let gist = '';
  let inList = false;
  for (const raw of start.split('\n')) {
    const line = raw.trim();
    if (line === '' || /^(```|~~~)/.test(line)) continue;
    const isItem = LIST_ITEM.test(line);
    if (hasSaidEnough(gist) && !(inList && isItem)) break;
    const isHeading = HEADING.test(line);
    if (RULE_OR_TABLE.test(line) || (isHeading && !LEADS_IN.test(gist))) continue;
    const text = isHeading ? withoutMarkup(line).replace(/[:：]?$/, ':') : withoutMarkup(line);
    const joint = /^$|[.:!?。：！？]$/.test(gist) ? ' ' : isItem ? '; ' : ' ';
    gist = (gist + joint + text).trimStart().replace(INTERJECTION, '');
    inList = isItem;
    if (gist.length > GIST_LENGTH) break;
  }
  return oneLine((hasSaidEnough(gist) ? statedPart(gist) : gist) || withoutMarkup(start), GIST_LENGTH);
}

/** Without a closing "Here is what changed:", whose sequel is left out. */
function statedPart(gist: string): string {
  if (!LEADS_IN.test(gist)) return gist;
  return gist.slice(0, -(sentencesOf(gist).at(-1)?.length ?? 0));
}

const hasSaidEnough = (gist: string): boolean => statedPart(gist).length >= ENOUGH;
