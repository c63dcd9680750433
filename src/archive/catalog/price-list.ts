// The rates of a model at a time: the team's own, or else its maker's list price.
import { createRequire } from 'node:module';
import type * as PriceList from '@pydantic/genai-prices';
import type { RatesFor } from '../../analysis/cost/price.ts';
import { ownRates, type Prices } from '../../analysis/cost/rates.ts';

/** List prices change at midnight, and off-peak hours begin and end on the half hour. */
const RATE_PERIOD_MS = 30 * 60_000;

/** What a gateway or a cloud adds to a maker's name, as in `us.anthropic.claude-…-v1:0` or `openai/gpt-5`. */
const RESELLER_MARKS = /^.*\/|^(?:[a-z]+\.)+(?=[a-z])|-v\d:\d+$|@.*$/g;

let list: typeof PriceList | undefined;
/** By model, the answers that hold at any time for the usual tier. */
const timeless = new Map<string, PriceList.ModelPrice | undefined>();

function listRates(model: string, time: number, tier: string | undefined): PriceList.ModelPrice | undefined {
  if (!tier && timeless.has(model)) return timeless.get(model);
  // A megabyte of data, which most commands never need.
  list ??= createRequire(import.meta.url)('@pydantic/genai-prices') as typeof PriceList;
  const timestamp = new Date(new Date(time).getTime() || 0);
  const options = { timestamp, priceContext: tier ? { service_tier: tier } : undefined };
  const found =
    list.calcPrice({}, model, options) ?? list.calcPrice({}, model.replace(RESELLER_MARKS, ''), options);
  const rates = found?.model_price.input_mtok === undefined ? undefined : found.model_price;
  if (!tier && !Array.isArray(found?.model.prices)) timeless.set(model, rates);
  return rates;
}

/** Remembers its answers, so make one for each family. */
export function priceList(prices: Prices): RatesFor {
  const known = new Map<string, PriceList.ModelPrice | undefined>();
  return (model, time, tier) => {
    const key = `${Math.floor(time / RATE_PERIOD_MS)} ${tier} ${model}`;
    if (!known.has(key)) known.set(key, ownRates(prices, model) ?? listRates(model, time, tier));
    return known.get(key);
  };
}
