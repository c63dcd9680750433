import { expect, test } from 'vitest';
import { codeOf, FILLED_BY } from '../../scripts/cache-keys.ts';

const INTERFACE = /\.css$|^src\/(ui|site|pages|commands|model\/words)\//;
const READERS = /^src\/ingest\/readers\//;
const JOURNAL = /^src\/analysis\/journal\//;
const SEARCH = /^src\/(analysis\/search|archive\/search-index)\//;
const RULES = /^src\/ingest\/redact\/rules\//;

test.each([
  ['logs', [READERS], [JOURNAL, SEARCH]],
  ['survey', [READERS, RULES], [JOURNAL, SEARCH]],
  ['imports', [READERS, RULES], [JOURNAL, SEARCH]],
  ['records', [RULES], [READERS, JOURNAL, SEARCH]],
  ['digests', [JOURNAL, RULES, /genai-prices/], [READERS, SEARCH]],
  ['search', [SEARCH, JOURNAL, RULES, /^pagefind$/], [READERS]],
])('the cache %s is keyed by its own code and no other', async (name, own, others) => {
  const { sources } = await codeOf(FILLED_BY[name]!);
  for (const part of own) expect(sources).toContainEqual(expect.stringMatching(part));
  for (const part of [INTERFACE, ...others])
    expect(sources.filter((source) => part.test(source))).toEqual([]);
});
