// Which sessions may match, best first, from the index alone. A score depends on nothing but the session's
// own records, so the order is the same however the index was put together.
import { type Catalog, FAILURE_KEY, type Field, fieldBit, weightOf } from './format.ts';
import type { Wanted } from './hits.ts';
import { JOINT_WEIGHT } from './neighbours.ts';
import type { IndexReader } from './reader.ts';
import { jointRow, type Key, type Term } from './terms.ts';

export interface Candidate {
  subject: Catalog['subjects'][number];
  score: number;
  /** The records worth reading, best first, and the weight that each term may have in them. */
  records: { text: string; weights: number[] }[];
}

/** Each pair of words checked costs a download, and a few are enough to tell a phrase from scattered words. */
const MOST_JOINTS = 4;

/** A record's weight, or 0 where it lacks the key. */
type Weights = Uint8Array;

const lowest = (all: Weights[]): Weights =>
  all.reduce((a, b) => a.map((weight, record) => Math.min(weight, b[record] as number)));

async function weighKey(
  index: IndexReader,
  { key, open, parts }: Key,
  within: number,
  prefixes: boolean,
): Promise<Weights> {
  const [fields, ...ofParts] = await Promise.all([
    index.fieldsWith(key, open && prefixes),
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

/** With `prefixes`, a word also stands for the longer ones that it starts. `field` confines every term. */
export async function findCandidates(
  index: IndexReader,
  subjects: Catalog['subjects'],
  { terms, onlyFailed }: Wanted,
  prefixes: boolean,
  field?: Field,
): Promise<Candidate[]> {
  const within = (onlyFailed ? fieldBit('failed') : 0) | (field ? fieldBit(field) : 0);
  const allWords = terms.filter((term) => term.within === 0);
  const words = allWords.slice(0, MOST_JOINTS + 1);
  const jointWeight = JOINT_WEIGHT * Math.max(1, (allWords.length - 1) / MOST_JOINTS);
  const [weights, joints] = await Promise.all([
    Promise.all(
      terms.length === 0 && onlyFailed
        ? [index.fieldsWith(FAILURE_KEY, false)]
        : terms.map((term) => weighTerm(index, term, within, prefixes)),
    ),
    Promise.all(words.slice(1).map((term, at) => index.recordsWithRun(jointRow(words[at] as Term, term)))),
  ]);

  const candidates: Candidate[] = [];
  for (const subject of subjects) {
    const [, , , first, texts] = subject;
    const best = (values: Uint8Array): number =>
      texts.reduce((most, _, at) => Math.max(most, values[first + at] as number), 0);
    if (!weights.every(best)) continue;
    const ofRecord = (all: Uint8Array[], at: number): number[] =>
      all.map((values) => values[first + at] as number);
    const records = texts
      .map((text, at) => ({ text, weights: ofRecord(weights, at), joints: sum(ofRecord(joints, at)) }))
      .filter((record) => weights.length === 0 || record.weights.some(Boolean))
      .sort((a, b) => sum(b.weights) - sum(a.weights) + jointWeight * (b.joints - a.joints));
    candidates.push({
      subject,
      records,
      score:
        sum(weights.map(best)) +
        jointWeight * records.reduce((most, record) => Math.max(most, record.joints), 0),
    });
  }
  return candidates.sort((a, b) => b.score - a.score);
}
