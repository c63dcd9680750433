// Records that are not the conversation itself: which to hide, and how to name the rest.
import type { EntryOf } from '../../../model/turn.ts';
import { asString, type JsonObject } from '../json.ts';

export const BOOKKEEPING = new Set<unknown>([
  'agent-color',
  'agent-name',
  'agent-setting',
  'ai-title',
  'atis-latch',
  'attribution-snapshot',
  'bridge-session',
  'content-replacement',
  'custom-title',
  'file-history-delta',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'permission-mode',
  'progress',
  'saved_hook_context',
  'summary',
  'tag',
  'worktree-state',
]);

/** By subtype. Hook notices in 1.x have none. */
export const QUIET_SYSTEM_RECORDS = new Set<unknown>([
  undefined,
  'away_summary',
  'bridge_status',
  'informational',
  'microcompact_boundary',
  'stop_hook_summary',
]);

const ATTACHMENT_LABELS = new Map<unknown, string>([
  ['file', 'Attached file'],
  ['edited_text_file', 'File changed outside the session'],
  ['opened_file_in_ide', 'File open in the editor'],
  ['selected_lines_in_ide', 'Lines selected in the editor'],
]);

/** Undefined for listings, reminders and hook output. */
export function describeAttachment({ type, filename }: JsonObject): string | undefined {
  const label = ATTACHMENT_LABELS.get(type);
  return label && [label, asString(filename)].filter(Boolean).join(': ');
}

export function teammateReport(text: string): EntryOf<'report'> {
  const sender = /^<teammate-message[^>]{0,200}?teammate_id="([^"]{1,200})"/.exec(text)?.[1];
  return {
    type: 'report',
    label: `Message from ${sender ?? 'a teammate'}`,
    text: text.replace(/<\/?teammate-message[^<>]{0,1000}>/g, '').trim(),
  };
}
