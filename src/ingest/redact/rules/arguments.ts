// Reads the list in the brackets of a call or of an SQL row.
import { readValue, type Value } from './assignments.ts';

const LONGEST = 4000;
const DEEPEST = 6;
const SIGN = /\\{0,7}["'`]|[,()[\]{}]/g;
const BEFORE_LITERAL =
  /^(?:\s|\\+[nrt]|\d{1,7}[\t→]|[+-])*(?:Buffer\.from\(|\[\]byte\(|bytes\(|[NE](?='))?(?=[bru]?\\*["'`])/;

/** From after the opening bracket. An argument that is no string literal is undefined. */
export function readArguments(text: string, from: number): { literals: (Value | undefined)[]; end: number } {
  const list = text.slice(from, from + LONGEST);
  const literals: (Value | undefined)[] = [];
  let [start, depth, quote] = [0, 0, ''];
  for (const { 0: sign, index } of list.matchAll(SIGN)) {
    if (quote) quote = sign === quote ? '' : quote;
    else if ('([{'.includes(sign)) depth++;
    else if (!',)]}'.includes(sign)) quote = sign;
    else if (depth > 0) depth -= Number(sign !== ',');
    else {
      const lead = BEFORE_LITERAL.exec(list.slice(start, Math.min(index, start + 80)));
      literals.push(lead ? readValue(text, from + start + lead[0].length) : undefined);
      start = index + 1;
      if (sign !== ',') return { literals, end: from + start };
    }
    if (depth > DEEPEST) return { literals, end: from + index };
  }
  return { literals, end: from + list.length };
}
