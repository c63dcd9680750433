// Small Copilot CLI logs.
import { dateOf } from '../fixtures.ts';
import { toJsonl } from '../robustness.ts';

export const usage = {
  model: 'test',
  inputTokens: 100,
  outputTokens: 5,
  cacheReadTokens: 60,
  cacheWriteTokens: 30,
};
export const event = (type: string, data: object = {}) => ({ type, data });
export const user = (content: string, more = {}) => event('user.message', { content, ...more });

export const reply = (content: string, more = {}) => [
  event('assistant.turn_start'),
  event('session.usage_record', { usage }),
  event('assistant.message', { content, ...more }),
];

export const tool = (name: string, input: unknown, content: string, more = {}, between: object[] = []) => [
  ...reply('', { toolRequests: [{ toolCallId: 'c1', name, arguments: input }] }),
  ...between,
  event('tool.execution_complete', { toolCallId: 'c1', success: true, result: { content }, ...more }),
];

export const log = (events: object[], { sessionId = 's', ...start }: Record<string, unknown> = {}) =>
  toJsonl(
    [
      event('session.start', { sessionId, startTime: dateOf(0), context: { cwd: '/work/shop' }, ...start }),
      ...events,
    ].map((record, index) => ({ id: `${sessionId}-${index}`, timestamp: dateOf(index), ...record })),
  );
