// Where the query's words stand side by side in a text, as those of a pasted message or command do.
import type { Match, Range } from './match.ts';
import type { Term } from './terms.ts';
import { isPartEdge } from './words.ts';

/** For each two such words. Five words in a row of output then outrank the same words strewn over a prompt. */
export const JOINT_WEIGHT = 5;

export interface WordStretch {
  range: Range;
  joints: number;
  /** Whether it has all the query's words. */
  isWhole: boolean;
}

/** Where the term ends, if it is the next thing after `at`. */
function endOfNext({ asNext, open }: Term, text: string, at: number): number | undefined {
  asNext.lastIndex = at;
  return isPartEdge(text, at) && asNext.test(text) && (open || isPartEdge(text, asNext.lastIndex))
    ? asNext.lastIndex
    : undefined;
}

/** The first of the longest stretches. `text` is folded. */
export function longestStretch(
  terms: Term[],
  matches: (Match | undefined)[],
  text: string,
): WordStretch | undefined {
  const words = terms.flatMap((term, at) => (term.within === 0 ? { term, match: matches[at] } : []));
  let longest: WordStretch | undefined;
  for (const [first, { match }] of words.entries()) {
    if (!words[first + 1]?.match) continue;
    for (const [start, firstEnd] of match?.ranges ?? []) {
      let [end, joints] = [firstEnd, 0];
      for (let next; (next = words[first + joints + 1])?.match; joints++) {
        const nextEnd = endOfNext(next.term, text, end);
        if (nextEnd === undefined) break;
        end = nextEnd;
      }
      if (joints > (longest?.joints ?? 0))
        longest = { range: [start, end], joints, isWhole: joints === words.length - 1 };
      if (longest?.isWhole) return longest;
    }
  }
  return longest;
}
