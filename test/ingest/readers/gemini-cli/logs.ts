// Small Gemini CLI logs.
import { dateOf } from '../fixtures.ts';
import { toJsonl } from '../robustness.ts';

const tokens = { input: 100, cached: 60, output: 5, thoughts: 2 };

export const user = (content: unknown, more = {}) => ({
  type: 'user',
  content: typeof content === 'string' ? [{ text: content }] : content,
  ...more,
});

export const reply = (content: string, more = {}) => ({
  type: 'gemini',
  content,
  model: 'test',
  tokens,
  ...more,
});

export const tool = (name: string, args: object, output: string, more = {}) => {
  const result = [{ functionResponse: { id: 'c1', response: { output } } }];
  return reply('', { toolCalls: [{ id: 'c1', name, args, status: 'success', result, ...more }] });
};

/** Message number `n`, from 1, has the id `s-n`. A list is written in one go, as a rebuilt context is. */
export function log(records: object[], { sessionId = 's', ...header }: Record<string, unknown> = {}) {
  let count = 0;
  const stamp = (record: object) =>
    'type' in record ? { id: `${sessionId}-${++count}`, timestamp: dateOf(count), ...record } : record;
  return toJsonl([
    { sessionId, projectHash: 'hash', startTime: dateOf(0), ...header },
    ...records.flatMap((record) => [...[record].flat().map(stamp), { $set: { lastUpdated: dateOf(count) } }]),
  ]);
}
