// Most content is logged twice, as an item for the model and as an event for the interface.
import { asObject, asString, type JsonObject } from '../json.ts';
import { textsOf } from './content.ts';
import type { EndKind } from './results.ts';
import type { RolloutRecord } from './rollout.ts';
import { typedText } from './user-text.ts';

/** An event's kind and fields. Paginated logs put both in the `item` of an `item_completed`. */
export function eventOf({ type, payload }: RolloutRecord): { kind: string; fields: JsonObject } | undefined {
  if (type !== 'event_msg') return undefined;
  const fields = payload.type === 'item_completed' ? asObject(payload.item) : payload;
  return { kind: asString(fields.type) ?? 'untyped', fields };
}

export const isPromptEvent = (kind: string | undefined): boolean =>
  kind === 'user_message' || kind === 'UserMessage';

export const isTurnStart = (kind: string | undefined): boolean =>
  kind === 'task_started' || kind === 'turn_started';

/** The reply events of turns that have no reply items, as in the history that a subagent inherits. */
export function unechoedReplies(records: RolloutRecord[]): Set<RolloutRecord> {
  const turns = [{ replies: [] as RolloutRecord[], hasItems: false }];
  for (const record of records) {
    const event = eventOf(record);
    const kind = event?.kind;
    if (isTurnStart(kind)) turns.push({ replies: [], hasItems: false });
    else if (kind === 'agent_message' || kind === 'AgentMessage') {
      // One that is delivered on the side repeats a call.
      if (event!.fields.delivery !== 'async') turns.at(-1)!.replies.push(record);
    } else if (record.type === 'response_item' && record.payload.role === 'assistant')
      turns.at(-1)!.hasItems = true;
  }
  return new Set(turns.flatMap(({ replies, hasItems }) => (hasItems ? [] : replies)));
}

const NEARBY = 20;

const wordsOf = (content: unknown): string => typedText(textsOf(content)).replace(/\s+/g, '');

/** Whether the user item at `index` goes with a prompt event, which lies next to it or repeats its words. */
export function isPromptItem(records: RolloutRecord[], index: number): boolean {
  const next = records[index + 1];
  // The last record's event may not be written yet.
  if (!next || isPromptEvent(eventOf(next)?.kind)) return true;
  const words = wordsOf(records[index]!.payload.content);
  return records.slice(Math.max(0, index - NEARBY), index + NEARBY).some((record) => {
    const event = eventOf(record);
    return isPromptEvent(event?.kind) && wordsOf(event!.fields.message ?? event!.fields.content) === words;
  });
}

export const END_EVENTS = new Map<string, EndKind>([
  ['exec_command_end', 'command'],
  ['CommandExecution', 'command'],
  ['patch_apply_end', 'patch'],
  ['FileChange', 'patch'],
  ['mcp_tool_call_end', 'mcp'],
  ['McpToolCall', 'mcp'],
]);

const QUIET_EVENTS = new Set([
  'AgentMessage',
  'ContextCompaction',
  'DynamicToolCall',
  'Extension',
  'HookPrompt',
  'ImageGeneration',
  'ImageView',
  'Plan',
  'Reasoning',
  'WebSearch',
  'agent_message',
  'background_event',
  'context_compacted',
  'guardian_assessment',
  'item_started',
  'plan_update',
  'session_configured',
  'stream_error',
  'thread_name_updated',
  'turn_diff',
  'view_image_tool_call',
  'warning',
]);

/** Events that repeat an item, or are bookkeeping. */
export const isQuietEvent = (kind: string): boolean =>
  QUIET_EVENTS.has(kind) ||
  /^(agent_reasoning|collab_|web_search_|image_generation_)|_(begin|delta)$/.test(kind);

export const QUIET_RECORDS = new Set<unknown>(['state', 'world_state', 'inter_agent_communication_metadata']);

export const QUIET_ITEMS = new Set<unknown>([
  'additional_tools',
  'configuration_update',
  'compaction',
  'compaction_summary',
  'context_compaction',
  'ghost_snapshot',
]);
