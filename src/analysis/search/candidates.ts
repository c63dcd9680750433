// Which sessions may match, best first, from the index alone. A score depends on nothing but the session's
// own records and the archive's content, so the order is the same however the index was put together.
import { type Catalog, FAILURE_KEY, type Field, fieldBit, weightOf } from './format.ts';
import type { Wanted } from './hits.ts';
import { JOINT_WEIGHT } from './neighbours.ts';
import type { IndexReader } from './reader.ts';
import { jointRow, type Key, rowsAcross, type Term, wordsAmong } from './terms.ts';

export interface Candidate {
  subject: Catalog['subjects'][number];
  score: number;
  /** The records worth reading, best first, and the weight that each term may have in them. */
  records: { text: string; weights: number[]; inARow: boolean }[];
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

const lowest = (all: Weights[]): Weights =>
  all.reduce((a, b) => a.map((weight, record) => Math.min(weight, b[record] as number)));

async function weighKey(
  index: IndexReader,
  { key, open, isStem = false, parts }: Key,
  within: number,
  prefixes: boolean,
): Promise<Weights> {
  const [fields, ...ofParts] = await Promise.all([
    index.fieldsWith(key, isStem || (open && prefixes)),
    ...parts.map((part) => weighKey(index, part, within, prefixes)),
  ]);
  const inParts = ofParts.length > 0 ? lowest(ofParts) : [];
  // Parts may lie far apart, so they weigh least of all.
  return fields.map((bits, record) =>
    bits > 0 && (bits & within) === within ? weightOf(bits) + 1 : Math.min(inParts[record] ?? 0, 1),
  );
}

async function weighTerm(
  index: IndexReader,
  term: Term,
  within: number,
  prefixes: boolean,
): Promise<Weights> {
  const [keys, runs] = await Promise.all([
    Promise.all(term.keys.map((key) => weighKey(index, key, term.within | within, prefixes))),
    Promise.all(term.runs.map((row) => index.recordsWithRun(row))),
  ]);
  return lowest(keys).map((weight, record) => (runs.every((flags) => flags[record]) ? weight : 0));
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The highest value among a subject's records. */
function best(values: Uint8Array, [, , , first, { length }]: Candidate['subject']): number {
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
  const words = wordsAmong(terms);
  const jointWeight = JOINT_WEIGHT * Math.max(1, (words.length - 1) / MOST_JOINTS);
  const recordsWith = (rows: number[]): Promise<Uint8Array[]> => Promise.all(rows.map(index.recordsWithRun));
  const [weights, joints, across] = await Promise.all([
    Promise.all(
      terms.length === 0 && onlyFailed
        ? [index.fieldsWith(FAILURE_KEY, false)]
        : terms.map((term) => weighTerm(index, term, within, prefixes)),
    ),
    recordsWith(words.slice(1, MOST_JOINTS + 1).map((term, at) => jointRow(words[at] as Term, term))),
    recordsWith(words.length > 1 && !prefixes ? rowsAcross(words) : []),
  ]);
  const required = weights.filter((_, term) => !terms[term]?.optional);
  const ofWords = weights.filter((_, term) => terms[term]?.within === 0);
  const ofRow = across.length > 0 ? [...across, ...joints, ...ofWords] : undefined;
  const rarities = weights.map((values, term) => (terms[term]?.optional ? rarityOf(values, subjects) : 0));
  const worthOf = (values: number[]): number =>
    sum(values.map((weight, term) => weight && weight + (rarities[term] as number)));

  const candidates: Candidate[] = [];
  for (const subject of subjects) {
    const has = (values: Uint8Array): boolean => best(values, subject) > 0;
    if (!required.every(has) || (ofWords.length > 0 && !ofWords.some(has))) continue;
    const [, , , first, texts] = subject;
    const records = texts
      .map((text, at) => {
        const here = (values: Uint8Array): number => values[first + at] as number;
        return {
          text,
          weights: weights.map(here),
          joints: sum(joints.map(here)),
          inARow: ofRow?.every(here) ?? false,
        };
      })
      .filter((record) => weights.length === 0 || record.weights.some(Boolean))
      .sort(
        (a, b) =>
          Number(b.inARow) - Number(a.inARow) ||
          worthOf(b.weights) - worthOf(a.weights) + jointWeight * (b.joints - a.joints),
      );
    const mostJoints = records.reduce((most, record) => Math.max(most, record.joints), 0);
    const score = worthOf(weights.map((values) => best(values, subject))) + jointWeight * mostJoints;
    candidates.push({ subject, records, score, inARow: records[0]?.inARow ?? false, rarities });
  }
  return candidates.sort((a, b) => b.score - a.score);
}
