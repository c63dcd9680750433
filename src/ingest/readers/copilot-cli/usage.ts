import type { Usage } from '../../../model/primitives.ts';
import type { Step } from '../../../model/step.ts';
import { asCount, asObject, isObject, type JsonObject } from '../json.ts';

const NONE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** Copilot's input includes both cache counts. */
export function usageOf(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const count = (key: string): number => asCount(usage[key]) ?? 0;
  const [cacheRead, cacheWrite] = [count('cacheReadTokens'), count('cacheWriteTokens')];
  const input = Math.max(0, count('inputTokens') - cacheRead - cacheWrite);
  return { input, output: count('outputTokens'), cacheRead, cacheWrite };
}

/** Older versions log a reply's output tokens alone. */
export function outputOf({ outputTokens }: JsonObject): Usage | undefined {
  const output = asCount(outputTokens);
  return output ? { ...NONE, output } : undefined;
}

/** Older versions give the other counts only on closing, as totals by model since the session began. */
export class ClosingTotals {
  #before = new Map<string, Usage>();
  /** Since the last totals. */
  #outputOfReplies = 0;
  #isItemised = false;

  /** What the totals add is charged to `step`. */
  read(type: string, data: JsonObject, step: Step | undefined): void {
    if (type === 'session.usage_record') this.#isItemised = true;
    if (type === 'assistant.message') this.#outputOfReplies += outputOf(data)?.output ?? 0;
    if (type !== 'session.shutdown' || this.#isItemised || !step) return;
    for (const [model, metrics] of Object.entries(asObject(data.modelMetrics))) {
      const total = usageOf(asObject(metrics).usage) ?? NONE;
      const last = this.#before.get(model);
      // Totals that fall have started again from zero.
      const before = last && last.output <= total.output ? last : NONE;
      const added = (key: keyof Usage): number => Math.max(0, (total[key] ?? 0) - (before[key] ?? 0));
      const counted = Math.min(added('output'), this.#outputOfReplies);
      this.#outputOfReplies -= counted;
      this.#before.set(model, total);
      const usage = {
        input: added('input'),
        output: added('output') - counted,
        cacheRead: added('cacheRead'),
        cacheWrite: added('cacheWrite'),
      };
      if (Object.values(usage).some(Boolean)) (step.sideCalls ??= []).push({ model, usage });
    }
    this.#outputOfReplies = 0;
  }
}
