// Codex logs running totals, and repeats them. Recent versions also log each response's own counts, just before.
import type { Usage } from '../../../model/primitives.ts';
import { asCount, asObject, asString, isObject, type JsonObject } from '../json.ts';

type Counts = [input: number, cached: number, written: number, output: number];

const countsOf = (usage: unknown): Counts =>
  ['input_tokens', 'cached_input_tokens', 'cache_write_input_tokens', 'output_tokens'].map(
    (key) => asCount(asObject(usage)[key]) ?? 0,
  ) as Counts;

function toUsage([input, cached, written, output]: Counts): Usage | undefined {
  if (input === 0 && output === 0) return undefined;
  return { input: Math.max(0, input - cached - written), output, cacheRead: cached, cacheWrite: written };
}

export class UsageMeter {
  #total: Counts | undefined = [0, 0, 0, 0];
  #records = new Set<string>();
  /** The next increase repeats a record. */
  #isAhead = false;

  /** For a history whose start is missing or was rewound: the next total does not follow from the last. */
  forget(): void {
    this.#total = undefined;
  }

  /** What one response cost, from a `token_usage_record`. The totals leave some responses out. */
  record({ response_id: id, usage, thread_token_usage: total }: JsonObject): Usage | undefined {
    // A proxy may give every response the same id.
    const key = `${asString(id)} ${countsOf(usage)} ${countsOf(total)}`;
    const spent = this.#records.has(key) ? undefined : toUsage(countsOf(usage));
    this.#records.add(key);
    if (spent) this.#isAhead = true;
    return spent;
  }

  /** What was spent since the last `token_count`, unless a record has told it. */
  increase(info: JsonObject): Usage | undefined {
    if (!isObject(info.total_token_usage)) return undefined;
    const [before, total] = [this.#total, countsOf(info.total_token_usage)];
    this.#total = total;
    const change = before
      ? total.map((count, index) => count - before[index]!)
      : countsOf(info.last_token_usage);
    const spent = toUsage((change.some((count) => count < 0) ? total : change) as Counts);
    if (!spent || !this.#isAhead) return spent;
    this.#isAhead = false;
    return undefined;
  }
}
