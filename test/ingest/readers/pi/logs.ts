// Small pi logs.
import { dateOf } from '../fixtures.ts';
import { toJsonl } from '../robustness.ts';

export const usage = { input: 10, output: 5, cacheRead: 60, cacheWrite: 30, cost: { total: 0.25 } };
export const text = (text: string) => ({ type: 'text', text });
export const message = (role: string, fields: object) => ({ type: 'message', message: { role, ...fields } });
export const user = (content: unknown, more = {}) => message('user', { content, ...more });
export const reply = (content: unknown, more = {}) =>
  message('assistant', { content, model: 'test', usage, stopReason: 'stop', ...more });

export const tool = (name: string, input: object, output: string, more = {}) => [
  reply([{ type: 'toolCall', id: 'c1', name, arguments: input }], { stopReason: 'toolUse' }),
  message('toolResult', { toolCallId: 'c1', content: [text(output)], ...more }),
];

/** Entry number `n`, from 1, has the id `s-n`, and follows the one before unless it says otherwise. */
export const log = (entries: object[], { id = 's', ...header }: Record<string, unknown> = {}) =>
  toJsonl([
    { type: 'session', version: 3, id, timestamp: dateOf(0), cwd: '/work/shop', ...header },
    ...entries.map((entry, index) => ({
      id: `${id}-${index + 1}`,
      parentId: index === 0 ? null : `${id}-${index}`,
      timestamp: dateOf(index + 1),
      ...entry,
    })),
  ]);
