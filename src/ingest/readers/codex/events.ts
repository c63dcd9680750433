// Most content is logged twice, as an item for the model and as an event for the interface.
import { asObject, asString, type JsonObject } from '../json.ts';
import type { EndKind } from './results.ts';
import type { RolloutRecord } from './rollout.ts';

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
    const kind = eventOf(record)?.kind;
    if (isTurnStart(kind)) turns.push({ replies: [], hasItems: false });
    else if (kind === 'agent_message' || kind === 'AgentMessage') turns.at(-1)!.replies.push(record);
    else if (record.type === 'response_item' && record.payload.role === 'assistant')
      turns.at(-1)!.hasItems = true;
  }
  return new Set(turns.flatMap(({ replies, hasItems }) => (hasItems ? [] : replies)));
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
  'thread_settings_applied',
  'turn_diff',
  'view_image_tool_call',
  'warning',
]);

/** Events that repeat an item, or are bookkeeping. */
export const isQuietEvent = (kind: string): boolean =>
  QUIET_EVENTS.has(kind) ||
  /^(agent_reasoning|collab_|web_search_|image_generation_)|_(begin|delta)$/.test(kind);

export const QUIET_RECORDS = new Set<unknown>([
  'state',
  'token_usage_record',
  'world_state',
  'inter_agent_communication_metadata',
]);

export const QUIET_ITEMS = new Set<unknown>([
  'compaction',
  'compaction_summary',
  'context_compaction',
  'ghost_snapshot',
]);
