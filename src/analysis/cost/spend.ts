// Tokens and money, added up by model. Free of Node and zod: the browser uses it too.
import type { Usage } from '../../model/primitives.ts';
import type { SessionTree } from '../../model/session.ts';
import { addUsage, type Charge, chargesOf, totalTokens } from '../../model/stats.ts';
import { sumKnown } from '../../model/sum.ts';
import { subtrees } from '../../model/walk.ts';

/** The model is empty where the log names none. `unpriced` marks tokens that are not in the cost. */
export type Spend = [model: string, usage: Usage, unpriced?: true];

export interface SpendTotals {
  /** Absent where the log records none. */
  tokens?: number;
  /** Of the calls that have a price; absent if none has. */
  costUsd?: number;
  /** The models of the other calls. */
  notPriced?: string[];
}

export const spendOf = ({ model = '', usage }: Charge): Spend =>
  usage.costUsd === undefined && totalTokens(usage) > 0 ? [model, usage, true] : [model, usage];

export function spendByModel(spends: Spend[]): Spend[] {
  const byModel = new Map<string, Spend>();
  for (const [model, usage, unpriced] of spends) {
    const total = byModel.get(model) ?? [model, usage];
    if (byModel.has(model)) total[1] = addUsage(total[1], usage);
    if (unpriced) total[2] = true;
    byModel.set(model, total);
  }
  return [...byModel.values()];
}

/** To a millionth of a dollar, which hides the noise of adding fractions. */
export const roundedCost = (usd: number | undefined): number | undefined =>
  usd && Math.round(usd * 1e6) / 1e6;

export function totalSpend(spends: Spend[]): SpendTotals {
  const notPriced = [
    ...new Set(spends.filter((spend) => spend[2]).map(([model]) => model || 'unknown model')),
  ];
  return {
    tokens: sumKnown(spends, ([, usage]) => totalTokens(usage)),
    costUsd: roundedCost(sumKnown(spends, ([, usage]) => usage.costUsd)),
    notPriced: notPriced.length > 0 ? notPriced.sort() : undefined,
  };
}

export const familyCharges = (tree: SessionTree): Charge[] =>
  subtrees(tree).flatMap(({ session }) => session.turns.flatMap(chargesOf));

export const familySpend = (tree: SessionTree): SpendTotals => totalSpend(familyCharges(tree).map(spendOf));
