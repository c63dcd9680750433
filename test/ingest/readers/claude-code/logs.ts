// Small Claude Code logs.
import type { Session } from '../../../../src/model/session.ts';
import { readSource, toJsonl, writeFiles } from '../robustness.ts';

export const SESSION = '11111111-2222-4333-8444-555555555555';
export const PNG = Buffer.from('89504e470d0a1a0a00', 'hex').toString('base64');
export const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } };

let serial = 0;

export const user = (content: unknown, more = {}) => ({
  type: 'user',
  message: { role: 'user', content },
  ...more,
});

export const assistant = (content: unknown, message = {}, more = {}) => ({
  type: 'assistant',
  message: {
    id: `msg_${++serial}`,
    model: 'claude-test',
    content,
    usage: { input_tokens: 3, output_tokens: 5 },
    ...message,
  },
  ...more,
});

export const say = (text: string, message = {}, more = {}) =>
  assistant([{ type: 'text', text }], message, more);

export const use = (id: string, name: string, input: unknown, message = {}) =>
  assistant([{ type: 'tool_use', id, name, input }], message);

export const result = (id: string, content: unknown, toolUseResult?: unknown, is_error?: boolean) =>
  user([{ type: 'tool_result', tool_use_id: id, content, is_error }], { toolUseResult });

/** A call and its result. */
export function run(name: string, input: unknown, content: unknown, details?: unknown, isError?: boolean) {
  const id = `toolu_${++serial}`;
  return [use(id, name, input), result(id, content, details, isError)];
}

export const system = (subtype: string, more = {}) => ({ type: 'system', subtype, ...more });
export const attachment = (type: string, more = {}) => ({
  type: 'attachment',
  attachment: { type, ...more },
});
export const queue = (operation: string, content?: string) => ({
  type: 'queue-operation',
  operation,
  content,
});
export const slash = (name: string, args = '') =>
  user(`<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`);

/** Chains the records a second apart. Record n has the uuid `<prefix><n>`. */
export const log = (records: object[], envelope = {}, prefix = 'u') =>
  toJsonl(
    records.flat().map((record, index) => ({
      uuid: `${prefix}${index}`,
      parentUuid: index === 0 ? null : `${prefix}${index - 1}`,
      sessionId: SESSION,
      timestamp: new Date(Date.UTC(2026, 5, 1, 9, 0, index)).toISOString(),
      cwd: '/srv/lamp',
      ...envelope,
      ...record,
    })),
  );

export const subagentLog = (agentId: string, records: object[]) =>
  log(records, { isSidechain: true, agentId }, agentId);

export const read = (...records: object[]): Session =>
  readSource(writeFiles({ [`${SESSION}.jsonl`]: log(records) })).sessions[0]!;
