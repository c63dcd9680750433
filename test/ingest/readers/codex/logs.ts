// Small Codex rollouts.
import type { Session } from '../../../../src/model/session.ts';
import { readSource, toJsonl, writeFiles } from '../robustness.ts';

/** A version 7 UUID; a higher `time` is later. */
export const uuid = (time: number) => `019e0000-${String(time).padStart(4, '0')}-7000-8000-000000000000`;
export const THREAD = uuid(1);
export const nameOf = (id: string) => `rollout-2026-06-01T09-00-00-${id}.jsonl`;
export const PNG_URL = `data:image/png;base64,${Buffer.from('89504e470d0a1a0a00', 'hex').toString('base64')}`;

export const event = (type: string, more = {}) => ({ type: 'event_msg', payload: { type, ...more } });
export const item = (type: string, more = {}) => ({ type: 'response_item', payload: { type, ...more } });
export const completed = (type: string, more = {}) => event('item_completed', { item: { type, ...more } });
export const userItem = (text: string, ...more: object[]) =>
  item('message', { role: 'user', content: [{ type: 'input_text', text }, ...more] });
export const ask = (message: string) => [userItem(message), event('user_message', { message })];
export const say = (text: string) =>
  item('message', { role: 'assistant', content: [{ type: 'output_text', text }] });
export const call = (call_id: string, name: string, input: unknown) =>
  item('function_call', { call_id, name, arguments: JSON.stringify(input) });
export const custom = (call_id: string, name: string, input: string) =>
  item('custom_tool_call', { call_id, name, input });
export const output = (call_id: string, text: unknown) =>
  item('function_call_output', { call_id, output: text });

export function tokens(total: number, last = total) {
  const usage = (count: number) => ({
    input_tokens: count * 10,
    cached_input_tokens: count,
    output_tokens: count,
  });
  return event('token_count', { info: { total_token_usage: usage(total), last_token_usage: usage(last) } });
}

export const turn = (turn_id: string, prompt: string, ...records: object[]) =>
  [event('task_started', { turn_id }), ...ask(prompt), ...records, event('task_complete')].flat();

export const rollout = (meta: object, records: object[], firstOrdinal = 0) =>
  toJsonl(
    [{ type: 'session_meta', payload: { id: THREAD, cwd: '/srv/lamp', ...meta } }, ...records.flat()].map(
      (record, index) => ({
        timestamp: new Date(Date.UTC(2026, 5, 1, 9, 0, index)).toISOString(),
        ordinal: firstOrdinal + index,
        ...record,
      }),
    ),
  );

export const read = (...records: object[]): Session =>
  readSource(writeFiles({ [nameOf(THREAD)]: rollout({}, records) })).sessions[0]!;
