// Gives each model call its cost, so that adding up usage adds up money too.
import type { ModelPrice } from '@pydantic/genai-prices';
import type { SessionTree } from '../../model/session.ts';
import { type Charge, chargesOf, totalTokens } from '../../model/stats.ts';
import { sumOf } from '../../model/sum.ts';
import { subtrees } from '../../model/walk.ts';
import { costAt } from './rates.ts';

/** Undefined for a model without a price. */
export type RatesFor = (model: string, time: number, tier?: string) => ModelPrice | undefined;

/** Sets `costUsd` in the usage of a family's own calls, except those that have no price. */
export function priceFamily(tree: SessionTree, ratesFor: RatesFor): void {
  const all = subtrees(tree).flatMap(({ session }) => {
    const charges = session.turns.flatMap(chargesOf);
    for (const { model, usage, at = session.startedAt ?? 0, tier, logged } of charges) {
      // Agents log zero for a model whose price they do not know, and under a subscription.
      const rates = model && !logged ? ratesFor(model, at, tier) : undefined;
      if (rates) usage.costUsd = Math.round(costAt(rates, usage) * 1e8) / 1e8;
      else if (logged) usage.costUsd = logged;
    }
    return charges;
  });
  const { costUsd, costUntil = Infinity, turns } = tree.session;
  // The total of a resumed session includes the history that it copied.
  if (!costUsd || turns.some(({ inherited }) => inherited)) return;
  spread(
    costUsd,
    all.filter(({ at = 0 }) => at <= costUntil),
  );
}

/** Shares a logged total among the calls that it covers: by their estimates or, lacking one, their tokens. */
function spread(total: number, charges: Charge[]): void {
  const usages = charges.map(({ usage }) => usage).filter(totalTokens);
  const isEstimated = usages.every(({ costUsd }) => costUsd);
  const weights = usages.map((usage) => (isEstimated ? (usage.costUsd ?? 0) : totalTokens(usage)));
  const perWeight = total / sumOf(weights, Number);
  usages.forEach((usage, index) => (usage.costUsd = perWeight * (weights[index] ?? 0)));
}
