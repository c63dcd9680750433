// What a response cost. Each of its lines repeats the usage, and the counts may grow from line to line.
import type { Usage } from '../../../model/primitives.ts';
import type { Step } from '../../../model/step.ts';
import {
  asCount,
  asNumber,
  asObject,
  asObjects,
  asString,
  isObject,
  nonEmpty,
  type JsonObject,
} from '../json.ts';

const most = (before: number = 0, logged: unknown): number => Math.max(before, asCount(logged) ?? 0);

/** Each count is the greater of the logged one and that in `before`. */
function usageFrom(logged: JsonObject, before?: Usage): Usage {
  const written = asObject(logged.cache_creation);
  const brief = asCount(written.ephemeral_5m_input_tokens) ?? 0;
  const long = asCount(written.ephemeral_1h_input_tokens) ?? 0;
  const cacheWrite = most(before?.cacheWrite, logged.cache_creation_input_tokens || brief + long);
  return {
    input: most(before?.input, logged.input_tokens),
    output: most(before?.output, logged.output_tokens),
    cacheRead: most(before?.cacheRead, logged.cache_read_input_tokens),
    cacheWrite,
    cacheWrite1h: Math.min(cacheWrite, most(before?.cacheWrite1h, long)) || undefined,
    webSearches: most(before?.webSearches, asObject(logged.server_tool_use).web_search_requests) || undefined,
  };
}

/** The top-level counts leave out an advisor, a compaction, and a model that another took over from. */
function sideCallsIn(iterations: JsonObject[]): Step['sideCalls'] {
  const counted = iterations.some(({ type }) => type === 'fallback_message') ? 'fallback_message' : 'message';
  return nonEmpty(
    iterations
      .filter(({ type = counted, output_tokens: output }) => type !== counted && output)
      .map((iteration) => ({ model: asString(iteration.model), usage: usageFrom(iteration) })),
  );
}

const specialTier = (tier: unknown): string | undefined => (tier === 'standard' ? undefined : asString(tier));

export function mergeUsage(step: Step, { usage }: JsonObject, { costUSD }: JsonObject): void {
  step.costUsd = asNumber(costUSD) ?? step.costUsd;
  if (!isObject(usage)) return;
  step.usage = usageFrom(usage, step.usage);
  if (usage.iterations) step.sideCalls = sideCallsIn(asObjects(usage.iterations)) ?? step.sideCalls;
  step.tier ??= specialTier(usage.speed) ?? specialTier(usage.service_tier);
}

const wholeInput = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite;

/** Two lines that count different inputs are two responses, whatever their ids. Zero stands for "not yet known". */
export function countsOtherInput(step: Step, { usage }: JsonObject): boolean {
  if (!step.usage || !isObject(usage) || asObjects(usage.iterations).length > 1) return false;
  const [before, now] = [wholeInput(step.usage), wholeInput(usageFrom(usage))];
  return before > 0 && now > 0 && before !== now;
}
