// The order of one session's hits.
import { fieldsOf, weightOf } from './format.ts';
import type { Finding } from './hits.ts';
import { JOINT_WEIGHT } from './neighbours.ts';
import type { Term } from './terms.ts';

export interface Ranking {
  /** One finding for each address. */
  best: Finding[];
  /** How many of them are worth showing at first: those with the words in a row, or else all that look different. */
  distinct: number;
  score: number;
}

/** One more term in the same place counts for more than any field does. */
const TERM_WEIGHT = 6;
/** All the words in a row count for more than anything else. */
const IN_A_ROW_WEIGHT = 1000;
const LOOSE_PENALTY = 5;
/** Of two sessions with a matching title, the one that also talks of the matter comes first. */
const TIE_BREAK = 0.001;

/** Of findings that share an address. */
function scoreOf(findings: Finding[]): number {
  const scores: number[] = [];
  let together = 0;
  for (const { passage, matches, stretch } of findings) {
    const weight = weightOf(fieldsOf(passage)) + TERM_WEIGHT;
    for (const [term, match] of matches.entries())
      if (match) scores[term] = Math.max(scores[term] ?? 0, match.exact ? weight : weight - LOOSE_PENALTY);
    if (stretch)
      together = Math.max(together, stretch.isWhole ? IN_A_ROW_WEIGHT : stretch.joints * JOINT_WEIGHT);
  }
  return scores.reduce((sum, score) => sum + score, together);
}

/** Five edits of a file in one turn are five equal rows, and a subagent's title repeats its task. */
function repeatsIn(findings: Finding[]): Set<Finding> {
  const looks = Map.groupBy(findings, ({ page, passage: { anchor, kind, text } }) =>
    [page.id, anchor?.split('-')[0], kind, text].join(),
  );
  const titles = findings.slice(1).filter(({ passage }) => passage.kind === 'about');
  return new Set([...[...looks.values()].flatMap((equal) => equal.slice(1)), ...titles]);
}

/** The best finding, then the best for each term that has not been shown, then the rest. */
function showingEveryTerm(findings: Finding[], terms: Term[]): Finding[] {
  const leading = findings.slice(0, 1);
  for (const term of terms.keys()) {
    const hasTerm = ({ matches }: Finding): boolean => matches[term] !== undefined;
    const next = leading.some(hasTerm) ? undefined : findings.find(hasTerm);
    if (next) leading.push(next);
  }
  return [...new Set([...leading, ...findings])];
}

/** What only a filter or the title matched is left out where there is anything else: the title is shown anyway. */
export function rankFindings(findings: Finding[], terms: Term[]): Ranking {
  const wordsIn = ({ matches }: Finding): number =>
    matches.filter((match, term) => match && terms[term]?.within === 0).length;
  const byAddress = Map.groupBy(
    findings,
    ({ page, passage: { anchor, kind } }) => `${page.id}#${anchor ?? kind}`,
  );
  const spots = [...byAddress.values()]
    .map((group) => ({
      finding: group.toSorted((a, b) => wordsIn(b) - wordsIn(a) || scoreOf([b]) - scoreOf([a]))[0] as Finding,
      score: scoreOf(group),
    }))
    .sort((a, b) => b.score - a.score);
  const all = spots.map(({ finding }) => finding);
  const inBody = all.filter(({ passage }) => passage.kind !== 'title');
  const kept = [inBody.filter(wordsIn), inBody].find((list) => list.length > 0) ?? all;
  const repeats = repeatsIn(kept);
  const inText = spots.find(({ finding }) => finding.passage.kind !== 'title')?.score ?? 0;
  const distinct = showingEveryTerm(
    kept.filter((finding) => !repeats.has(finding)),
    terms,
  );
  return {
    best: [...distinct, ...repeats],
    distinct: distinct.filter(({ stretch }) => stretch?.isWhole).length || distinct.length,
    score: (spots[0]?.score ?? 0) + inText * TIE_BREAK,
  };
}
