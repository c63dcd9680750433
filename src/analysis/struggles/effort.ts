import { sumKnown } from '../../model/sum.ts';
import { LONGEST_SILENCE_MS } from '../../model/time.ts';
import { roundedCost } from '../cost/spend.ts';
import { type Act, timeOf } from '../journal/acts.ts';
import type { Snag } from './snag.ts';

const between = (from: number | undefined, to: number | undefined): number | undefined =>
  from === undefined || to === undefined || to < from || to - from > LONGEST_SILENCE_MS
    ? undefined
    : to - from;

const endOf = (act: Act): number | undefined => act.call.endedAt ?? timeOf(act);

/** The model calls behind these acts, and their time. In a stretch, the time between them counts too. */
export function effortOf(acts: Act[], isStretch: boolean = false): Pick<Snag, 'ms' | 'costUsd'> {
  const steps = [...new Set(acts.map(({ step }) => step))];
  const times = acts.map((act, index) => {
    const before = isStretch ? acts[index - 1] : undefined;
    if (act.call.status === 'denied') return undefined;
    return between(before?.turn === act.turn ? endOf(before) : timeOf(act), endOf(act));
  });
  return {
    ms: sumKnown(times, (ms) => ms),
    costUsd: roundedCost(sumKnown(steps, (step) => step?.usage?.costUsd)),
  };
}
