// The quick searches must find exactly what a plain one does, wherever it stands in their blocks and groups of four.
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunkFinder } from '../../../src/ingest/redact/chunks.ts';
import { cueSieve } from '../../../src/ingest/redact/cues.ts';
import { landmarkFinder } from '../../../src/ingest/redact/landmarks.ts';

/** Pieces at the start of a text, or across the end of its first block. `š` and `į` have the low bytes of `a` and `/`. */
const textsOf = (...pieces) =>
  fc
    .tuple(
      fc.oneof(fc.nat(3), fc.integer({ min: 16_330, max: 16_390 })),
      fc.array(fc.constantFrom(...pieces, ' ', 'š', 'į', '\n'), { maxLength: 14, size: 'max' }),
    )
    .map(([lead, parts]) => ' '.repeat(lead) + parts.join(''));

const holds = (texts, check) => fc.assert(fc.property(texts, check), { seed: 1, numRuns: 3000 });
const startsOf = (text, pattern) => [...text.matchAll(pattern)].map(({ index }) => index);

it('finds every chunk that has a run of twenty and a digit', async () => {
  const find = chunkFinder([(_, start, end, spans) => spans.push([start, end])]);
  await holds(textsOf('a1b2c3d4e5f6g7h8i9j', 'k0', 'l', 'abcdefgh', '-', '.', '/', 'šššššššš'), (text) => {
    const found = [];
    find(text, found);
    const chunks = [...text.matchAll(/[\w.:/+=-]+/g)].filter(
      ([chunk]) => /[\w+-]{20}/.test(chunk) && /\d/.test(chunk),
    );
    expect(found).toEqual(chunks.map((chunk) => [chunk.index, chunk.index + chunk[0].length]));
  });
});

it('finds every landmark, and nothing else', async () => {
  const find = landmarkFinder(['/home/', 'PRIVATE KEY-----']);
  await holds(textsOf('/home/', '/home', 'home', '/', 'PRIVATE KEY-----', 'PRIVATE KEY'), (text) => {
    const found = new Set();
    find(text, (at) => found.add(at));
    expect(found).toEqual(new Set(startsOf(text, /(?=\/home\/|PRIVATE KEY-----)/g)));
  });
});

it('visits every cue once, in any case', async () => {
  const sieve = cueSieve(['pass', 'token']);
  await holds(textsOf('pass', 'PASS', 'Token', 'pas', 's'), (text) => {
    const found = [];
    sieve(text, (at) => /^(?:pass|token)/i.test(text.slice(at, at + 5)) && found.push(at));
    expect(found).toEqual(startsOf(text, /pass|token/gi));
  });
});
