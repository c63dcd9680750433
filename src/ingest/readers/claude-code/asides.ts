// Records that are not the conversation itself: which to hide, and how to name the rest.
import type { Topic } from '../../../model/topic.ts';
import type { EntryOf } from '../../../model/turn.ts';
import { asObject, asString, type JsonObject } from '../json.ts';
import { contextEntry } from '../transcript.ts';
import { blocksOf, textsOf } from '../blocks.ts';

export const BOOKKEEPING = new Set<unknown>([
  'agent-color',
  'agent-name',
  'agent-setting',
  'ai-title',
  'api-request-blob',
  'atis-latch',
  'attribution-snapshot',
  'bridge-session',
  'content-replacement',
  'cost-state',
  'custom-title',
  'file-history-delta',
  'file-history-snapshot',
  'frame-link',
  'last-prompt',
  'mode',
  'permission-mode',
  'progress',
  'rate_limit_event',
  'saved_hook_context',
  'stream_event',
  'summary',
  'tag',
  'tool_progress',
  'worktree-state',
]);

/** By subtype. Hook notices in 1.x have none. */
const QUIET_SYSTEM_RECORDS =
  /^(?:|api_retry|bridge_status|init|microcompact_boundary|status|stop_hook_summary|thinking_tokens|(?:hook|task)_\w+)$/;

export const isQuietSystemRecord = ({ subtype }: JsonObject): boolean =>
  QUIET_SYSTEM_RECORDS.test(asString(subtype) ?? '');

/** The system records whose `content` is kept. */
export const SYSTEM_TOPICS = new Map<unknown, Topic | undefined>([
  ['away_summary', 'recap'],
  ['informational', undefined],
  ['scheduled_task_fire', 'schedule'],
]);

/** Of these attachments, only the file's name is kept. */
const FILE_TOPICS = new Map<unknown, Topic>([
  ['file', 'file'],
  ['edited_text_file', 'file-changed'],
  ['opened_file_in_ide', 'editor-file'],
  ['selected_lines_in_ide', 'editor-selection'],
]);

const HOOK_VERDICTS = /^hook_(?:blocking_error|stopped_continuation|system_message)$/;

/** Listings, reminders, standing instructions and the output of hooks that stopped nothing. */
const BOILERPLATE =
  /reminder|listing|_delta|snapshot|instructions|memor(?:y|ies)|skill|hook_|_mode|file|^(?:date|directory|environment|model|output_style|session_context)/;

/** Undefined for boilerplate, and for what has no text. */
export function attachmentEntry(attachment: JsonObject): EntryOf<'context'> | undefined {
  const type = asString(attachment.type) ?? '';
  if (FILE_TOPICS.has(type)) return contextEntry(FILE_TOPICS.get(type), asString(attachment.filename));
  const isVerdict = HOOK_VERDICTS.test(type);
  if (!isVerdict && BOILERPLATE.test(type)) return undefined;
  const { content, text, message, prompt, blockingError } = attachment;
  const fields = [content, text, message, prompt, asObject(blockingError).blockingError ?? blockingError];
  const words = textsOf(fields.flatMap(blocksOf)).join('\n\n');
  return words.trim() ? contextEntry(isVerdict ? 'hook' : undefined, '', words) : undefined;
}
