import { calcPrice } from '@pydantic/genai-prices';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { priceFamily } from '../../../src/analysis/cost/price.ts';
import { familySpend } from '../../../src/analysis/cost/spend.ts';
import { priceList } from '../../../src/archive/catalog/price-list.ts';
import { prompt, session, step, tree, turn } from '../../builders.ts';

const SONNET = 'claude-sonnet-4-5-20250929';
const at = Date.parse('2026-03-02T12:00Z');
const used = (input: number, output = 0, more = {}) => ({
  input,
  output,
  cacheRead: 0,
  cacheWrite: 0,
  ...more,
});
const reply = (usage = used(100_000), more = {}) => step([], { model: SONNET, at, usage, ...more });
const asked = (...steps) => turn([prompt('Go'), ...steps]);

function spent(family, prices = {}) {
  priceFamily(family, priceList(prices));
  return familySpend(family);
}
const costOf = (...steps) => spent(tree(session([asked(...steps)]))).costUsd;

test('prices each kind of token, and a long context at its own rate', () => {
  // Dollars for a million: 3 input, 15 output, 0.30 read, 3.75 written, 6 written for an hour.
  const usage = used(1000, 2000, { cacheRead: 100_000, cacheWrite: 30_000, cacheWrite1h: 10_000 });
  expect(costOf(reply(usage))).toBeCloseTo(0.003 + 0.03 + 0.03 + 0.075 + 0.06, 6);
  expect(costOf(reply(used(300_000, 1000)))).toBeCloseTo(1.8 + 0.0225, 6);
  expect(costOf(reply(used(150_000)), reply(used(150_000)))).toBeCloseTo(0.9, 6);
});

test('agrees with the price list’s own calculator, at any date and hour', async () => {
  const count = fc.nat(250_000);
  const model = fc.constantFrom(SONNET, 'claude-opus-4-6', 'deepseek-v4-flash', 'gpt-5.5', 'gemini-2.5-pro');
  const time = fc.integer({ min: Date.parse('2026-01-01'), max: Date.parse('2027-01-01') });
  await fc.assert(
    fc.property(
      model,
      time,
      count,
      count,
      count,
      count,
      (model, at, input, output, cacheRead, cacheWrite) => {
        const listed = {
          input_tokens: input + cacheRead + cacheWrite,
          output_tokens: output,
          cache_read_tokens: cacheRead,
          cache_write_tokens: cacheWrite,
        };
        expect(costOf(reply({ input, output, cacheRead, cacheWrite }, { model, at }))).toBeCloseTo(
          calcPrice(listed, model, { timestamp: new Date(at) })!.total_price,
          5,
        );
      },
    ),
    { seed: 18 },
  );
});

test('counts subagents, failed attempts and compactions, but no copied history', () => {
  const compaction = { type: 'compaction', summary: '', model: SONNET, at, usage: used(100_000) };
  const tried = reply(used(100_000), { attempts: [{ blocks: [], usage: used(100_000) }] });
  const parent = session([{ ...asked(reply()), inherited: true }, asked(tried, compaction)]);
  expect(spent(tree(parent, tree(session([asked(reply())]))))).toEqual({ tokens: 400_000, costUsd: 1.2 });
});

test('names a model without a price, until the settings give one', () => {
  const family = (...steps) => tree(session([asked(reply(used(1e6), { model: 'acme-large' }), ...steps)]));
  expect(spent(family())).toEqual({ tokens: 1e6, notPriced: ['acme-large'] });
  expect(spent(family(reply()))).toMatchObject({ costUsd: 0.3, notPriced: ['acme-large'] });
  const prices = {
    '*': { input: 9, output: 0 },
    'ACME-*': { input: 2, output: 0 },
    [SONNET]: { input: 0, output: 0 },
  };
  expect(spent(family(reply()), prices)).toEqual({ tokens: 1.1e6, costUsd: 2 });
});

test.each([`us.anthropic.${SONNET}-v1:0`, 'anthropic/claude-sonnet-4.5', 'claude-sonnet-4-5@20250929'])(
  'knows %s by its maker’s name',
  (model) => expect(costOf(reply(used(100_000), { model }))).toBe(0.3),
);

test('prefers a logged cost, and estimates only what came after a logged total', () => {
  expect(costOf(reply(used(100_000), { costUsd: 0.25 }), reply(used(100_000), { costUsd: 0 }))).toBe(0.55);
  expect(costOf({ type: 'compaction', summary: '', usage: used(1), costUsd: 0.5 })).toBe(0.5);
  const turns = [asked(reply(), reply()), asked(reply(used(100_000), { at: at + 1 }))];
  expect(spent(tree(session(turns, { costUsd: 1, costUntil: at }))).costUsd).toBe(1.3);
});
