// Which sessions may match, best first, from the index alone. A score depends on nothing but the session's
// own records and the archive's content, so the order is the same however the index was put together.
import { type Catalog, FAILURE_KEY, type Field, fieldBit, weightOf } from './format.ts';
import type { Wanted } from './hits.ts';
import { JOINT_WEIGHT } from './neighbours.ts';
import type { IndexReader } from './reader.ts';
import { jointRow, rowsAcross } from './term-rows.ts';
import { type Key, type Term, wordsAmong } from './terms.ts';

export interface Candidate {
  subject: Catalog['subjects'][number];
  score: number;
  /**
   * The records worth reading, best first, and the weight that each term may have in them. On demand, because a
   * common word has thousands of candidates and a few are read.
   */
  records(): { text: string; weights: number[]; inARow: boolean }[];
  /** Whether a record may have all the words in a row. */
  inARow: boolean;
  /** What each optional term adds to a score: the fewer sessions have it, the more. */
  rarities: number[];
}

/** Each pair of words checked costs a download, and a few are enough to tell a phrase from scattered words. */
const MOST_JOINTS = 4;
/** Makes one more word count for more than a better field. */
const RARITY_WEIGHT = 20;

/** A record's weight, or 0 where it lacks the key. */
type Weights = Uint8Array;

const combined = (all: Weights[], combine: (a: number, b: number) => number): Weights =>
  all.reduce((a, b) => a.map((weight, record) => combine(weight, b[record] as number)));

const lowest = (all: Weights[]): Weights => combined(all, Math.min);

async function weighKey(
  index: IndexReader,
  { key, open, isStem }: Key,
  within: number,
  prefixes: boolean,
): Promise<Weights> {
  const fields = await index.fieldsWith(key, isStem || (open && prefixes));
  return fields.map((bits) => (bits > 0 && (bits & within) === within ? weightOf(bits) + 1 : 0));
}

async function weighTerm(
  index: IndexReader,
  term: Term,
  within: number,
  prefixes: boolean,
): Promise<Weights> {
  const [weights, rows] = await Promise.all([
    Promise.all(term.keys.map((key) => weighKey(index, key, term.within | within, prefixes))),
    Promise.all(term.runs.map(index.recordsWithRun)),
  ]);
  return lowest(weights).map((weight, record) => (rows.every((flags) => flags[record]) ? weight : 0));
}

/** The highest value among a subject's records. */
function best(values: Uint8Array, { 3: first, 4: { length } }: Candidate['subject']): number {
  let most = 0;
  for (let record = first; record < first + length; record++) most = Math.max(most, values[record] as number);
  return most;
}

function rarityOf(weights: Weights, subjects: Catalog['subjects']): number {
  const having = subjects.filter((subject) => best(weights, subject)).length;
  return RARITY_WEIGHT * Math.log(1 + subjects.length / (having || 1));
}

/** With `prefixes`, a word also stands for the longer ones that it starts. `field` confines every term. */
export async function findCandidates(
  index: IndexReader,
  subjects: Catalog['subjects'],
  { terms, onlyFailed }: Wanted,
  prefixes: boolean,
  field?: Field,
): Promise<Candidate[]> {
  const within = (onlyFailed ? fieldBit('failed') : 0) | (field ? fieldBit(field) : 0);
  const words = wordsAmong(terms).map(({ text }) => text);
  const jointWeight = JOINT_WEIGHT * Math.max(1, (words.length - 1) / MOST_JOINTS);
  const recordsWith = (rows: number[]): Promise<Uint8Array[]> => Promise.all(rows.map(index.recordsWithRun));
  const [weights, joints, across] = await Promise.all([
    Promise.all(
      terms.length === 0 && onlyFailed
        ? [index.fieldsWith(FAILURE_KEY, false)]
        : terms.map((term) => weighTerm(index, term, within, prefixes)),
    ),
    recordsWith(words.slice(1, MOST_JOINTS + 1).map((word, at) => jointRow(words[at] as string, word))),
    recordsWith(words.length > 1 && !prefixes ? rowsAcross(words) : []),
  ]);
  const required = weights.filter((_, term) => !terms[term]?.optional);
  const ofWords = weights.filter((_, term) => terms[term]?.within === 0);
  const mayMatch = weights.length > 0 ? combined(weights, Math.max) : undefined;
  const inRows = across.length > 0 ? lowest([...across, ...joints, ...ofWords]) : undefined;
  const jointCounts =
    joints.length > 0
      ? combined(joints, (a, b) => a + b).map((count, record) => (mayMatch?.[record] ? count : 0))
      : undefined;
  const rarities = weights.map((values, term) => (terms[term]?.optional ? rarityOf(values, subjects) : 0));

  /** `valueIn` takes the value of one record, or the best of a subject's. */
  function judge(valueIn: (values: Uint8Array) => number): Pick<Candidate, 'score' | 'inARow'> {
    let score = 0;
    for (let term = 0; term < weights.length; term++) {
      const weight = valueIn(weights[term] as Weights);
      if (weight > 0) score += weight + (rarities[term] as number);
    }
    if (jointCounts) score += jointWeight * valueIn(jointCounts);
    return { score, inARow: inRows !== undefined && valueIn(inRows) > 0 };
  }

  const recordsOf = ([, , , first, texts]: Candidate['subject']): ReturnType<Candidate['records']> =>
    texts
      .flatMap((text, at) => {
        const here = (values: Uint8Array): number => values[first + at] as number;
        return mayMatch && !here(mayMatch) ? [] : { text, weights: weights.map(here), ...judge(here) };
      })
      .sort((a, b) => Number(b.inARow) - Number(a.inARow) || b.score - a.score);

  const candidates: Candidate[] = [];
  for (const subject of subjects) {
    const bestIn = (values: Uint8Array): number => best(values, subject);
    if (!required.every(bestIn) || (ofWords.length > 0 && !ofWords.some(bestIn))) continue;
    const { score, inARow } = judge(bestIn);
    candidates.push({ subject, score, inARow, rarities, records: () => recordsOf(subject) });
  }
  return candidates.sort((a, b) => b.score - a.score);
}
