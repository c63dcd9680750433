// The output of `claude -p --output-format stream-json`: a log's messages under other names, and a closing total.
import type { Usage } from '../../../model/primitives.ts';
import type { Session } from '../../../model/session.ts';
import { chargesOf, totalTokens } from '../../../model/stats.ts';
import { stepsOf } from '../../../model/walk.ts';
import { asNumber, asObject, asString, asStrings, type JsonObject } from '../json.ts';

/** A line of either form as a log's record. A subagent goes by the id of the call that started it. */
export function toRecord(line: JsonObject): JsonObject {
  if (line.sessionId !== undefined || line.session_id === undefined) return line;
  const record = {
    ...line,
    sessionId: line.session_id,
    version: line.claude_code_version,
    isSidechain: Boolean(line.parent_tool_use_id),
    agentId: line.parent_tool_use_id,
    isMeta: line.isSynthetic,
    isApiErrorMessage: Boolean(line.error),
    toolUseResult: line.tool_use_result,
    compactMetadata: { preTokens: asObject(line.compact_metadata).pre_tokens },
  };
  if (line.subtype !== 'task_notification') return record;
  const fields = `<task-id>${asString(line.task_id)}</task-id><summary>${asString(line.summary) ?? ''}</summary>`;
  const attachment = { type: 'queued_command', prompt: `<task-notification>${fields}</task-notification>` };
  return { ...record, type: 'attachment', attachment };
}

export function failureOfRun({ is_error: isError, subtype, errors, result }: JsonObject): string | undefined {
  if (!isError && !asString(subtype)?.startsWith('error')) return undefined;
  return asStrings([errors, result].flat()).join('\n') || asString(subtype);
}

/** Without the mark of a larger context window, as in `claude-opus-4-7[1m]`. */
const plainName = (model: string = ''): string => model.split('[', 1)[0]!;

/** Streamed messages have only early counts, and some calls have no message. The last step gets what they miss. */
export function addUnseenUsage(sessions: Session[], { modelUsage }: JsonObject): void {
  const totals = Map.groupBy(Object.entries(asObject(modelUsage)), ([model]) => plainName(model));
  const charges = sessions.flatMap(({ turns }) => turns.flatMap(chargesOf));
  const seen = Map.groupBy(charges, ({ model }) => plainName(model));
  const last = sessions[0]!.turns.flatMap(stepsOf).at(-1);
  // Under other names, what was seen would count twice.
  if (!last || [...seen.keys()].some((model) => !totals.has(model))) return;
  for (const [model, rows] of totals) {
    const unseen = (key: keyof Usage, field: string): number => {
      const total = rows.reduce((sum, [, row]) => sum + (asNumber(asObject(row)[field]) ?? 0), 0);
      return Math.max(
        0,
        (seen.get(model) ?? []).reduce((rest, { usage }) => rest - (usage[key] ?? 0), total),
      );
    };
    const usage = {
      input: unseen('input', 'inputTokens'),
      output: unseen('output', 'outputTokens'),
      cacheRead: unseen('cacheRead', 'cacheReadInputTokens'),
      cacheWrite: unseen('cacheWrite', 'cacheCreationInputTokens'),
      webSearches: unseen('webSearches', 'webSearchRequests') || undefined,
    };
    if (totalTokens(usage) > 0) (last.sideCalls ??= []).push({ model, usage });
  }
}
