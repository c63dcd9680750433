// Codex logs running totals, and repeats them.
import type { Usage } from '../../../model/primitives.ts';
import { asNumber, asObject, isObject, type JsonObject } from '../json.ts';

type Counts = [input: number, cached: number, written: number, output: number];

const countsOf = (usage: unknown): Counts =>
  ['input_tokens', 'cached_input_tokens', 'cache_write_input_tokens', 'output_tokens'].map(
    (key) => asNumber(asObject(usage)[key]) ?? 0,
  ) as Counts;

export class UsageMeter {
  #total: Counts | undefined = [0, 0, 0, 0];

  /** For a history whose start is missing: the next total includes what was spent there. */
  forget(): void {
    this.#total = undefined;
  }

  /** What was spent since the last `token_count`, if anything. */
  increase(info: JsonObject): Usage | undefined {
    if (!isObject(info.total_token_usage)) return undefined;
    const [before, total] = [this.#total, countsOf(info.total_token_usage)];
    this.#total = total;
    const change = before
      ? total.map((count, index) => count - before[index]!)
      : countsOf(info.last_token_usage);
    const [input, cached, written, output] = (change.some((count) => count < 0) ? total : change) as Counts;
    if (input === 0 && output === 0) return undefined;
    return { input: Math.max(0, input - cached - written), output, cacheRead: cached, cacheWrite: written };
  }
}
