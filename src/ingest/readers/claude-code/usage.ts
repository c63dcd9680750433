// What a response cost. Each of its lines repeats the usage, and the counts may grow from line to line.
import type { Usage } from '../../../model/primitives.ts';
import type { Step } from '../../../model/step.ts';
import { asNumber, asObject, asObjects, asString, isObject, nonEmpty, type JsonObject } from '../json.ts';

/** Each count is the greater of the logged one and that in `before`. */
function usageFrom(logged: JsonObject, before?: Usage): Usage {
  const most = (key: keyof Usage, count: unknown): number =>
    Math.max(before?.[key] ?? 0, asNumber(count) ?? 0);
  const written = asObject(logged.cache_creation);
  const [brief = 0, long = 0] = [written.ephemeral_5m_input_tokens, written.ephemeral_1h_input_tokens].map(
    asNumber,
  );
  const cacheWrite = most('cacheWrite', logged.cache_creation_input_tokens || brief + long);
  return {
    input: most('input', logged.input_tokens),
    output: most('output', logged.output_tokens),
    cacheRead: most('cacheRead', logged.cache_read_input_tokens),
    cacheWrite,
    cacheWrite1h: Math.min(cacheWrite, most('cacheWrite1h', long)) || undefined,
    webSearches: most('webSearches', asObject(logged.server_tool_use).web_search_requests) || undefined,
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

export function mergeUsage(step: Step, { usage }: JsonObject, { costUSD }: JsonObject): void {
  step.costUsd = asNumber(costUSD) ?? step.costUsd;
  if (!isObject(usage)) return;
  step.usage = usageFrom(usage, step.usage);
  step.sideCalls = sideCallsIn(asObjects(usage.iterations)) ?? step.sideCalls;
  step.tier ??= [usage.speed, usage.service_tier].map(asString).find((tier) => tier && tier !== 'standard');
}

const wholeInput = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite;

/** Two lines that count different inputs are two responses, whatever their ids. Zero stands for "not yet known". */
export function countsOtherInput(step: Step, { usage }: JsonObject): boolean {
  if (!step.usage || !isObject(usage) || asObjects(usage.iterations).length > 1) return false;
  const [before, now] = [wholeInput(step.usage), wholeInput(usageFrom(usage))];
  return before > 0 && now > 0 && before !== now;
}
