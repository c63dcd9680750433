// What tokens cost at given rates.
import type { ModelPrice } from '@pydantic/genai-prices';
import { z } from 'zod';
import type { Usage } from '../../model/primitives.ts';

const perMillion = z.number().min(0);

export const pricesSchema = z
  .record(
    z.string().min(1),
    z.strictObject({
      input: perMillion,
      output: perMillion,
      cacheRead: perMillion.optional().describe('Default: the price of input'),
      cacheWrite: perMillion.optional().describe('Default: the price of input'),
      cacheWrite1h: perMillion.optional().describe('Default: the price of cacheWrite'),
    }),
  )
  .default({})
  .describe('US dollars for a million tokens, by model. A name may end in *');
export type Prices = z.infer<typeof pricesSchema>;

/** The team's own rates: those of the longest name that fits. */
export function ownRates(prices: Prices, model: string): ModelPrice | undefined {
  const fits = (name: string): boolean =>
    name.endsWith('*') ? model.toLowerCase().startsWith(name.slice(0, -1)) : model.toLowerCase() === name;
  const [, own] =
    Object.entries(prices)
      .filter(([name]) => fits(name.toLowerCase()))
      .sort(([a], [b]) => b.replace('*', '').length - a.replace('*', '').length)[0] ?? [];
  return (
    own && {
      input_mtok: own.input,
      output_mtok: own.output,
      cache_read_mtok: own.cacheRead,
      cache_write_mtok: own.cacheWrite,
      cache_write_1h_mtok: own.cacheWrite1h,
    }
  );
}

/** The price list's own calculator gives the same, and would take a third of a build's time. */
export function costAt(rates: ModelPrice, usage: Usage): number {
  const { input, output, cacheRead, cacheWrite, cacheWrite1h = 0, webSearches = 0 } = usage;
  // A long context raises the rate of every token in the call.
  const context = input + cacheRead + cacheWrite;
  const rate = (name: string): number | undefined => {
    const price = rates[name];
    return typeof price === 'object'
      ? (price.tiers.findLast(({ start }) => context > start)?.price ?? price.base)
      : price;
  };
  const inputRate = rate('input_mtok') ?? 0;
  const writeRate = rate('cache_write_mtok') ?? inputRate;
  const tokens =
    input * inputRate +
    output * (rate('output_mtok') ?? 0) +
    cacheRead * (rate('cache_read_mtok') ?? inputRate) +
    (cacheWrite - cacheWrite1h) * writeRate +
    cacheWrite1h * (rate('cache_write_1h_mtok') ?? writeRate);
  return tokens / 1e6 + (webSearches * (rate('web_searches_kcount') ?? 0)) / 1e3;
}
