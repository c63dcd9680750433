// Small DSH logs of format 4. An event gets its `seq` and `time` from its place.
import { stepsOf, callsOf } from '../../../../src/model/walk.ts';
import { readSource, toJsonl, writeFiles } from '../robustness.ts';

export const START = 1_790_000_000_000;

export const event = (type: string, data: object = {}, more: object = {}) => ({ type, data, ...more });
const appended = { surfaceOp: 'append' };
export const text = (value: string) => ({ type: 'text', text: value });

export function log(events: object[], header: object = {}) {
  return toJsonl([
    { type: 'session', version: 4, id: 'session-1', createdAt: START, cwd: '/work/shop', ...header },
    ...events.map((row, seq) => ({ seq, time: START + seq * 10, ...row })),
  ]);
}

export const user = (value: string, source: object = { kind: 'user' }, id = value) =>
  event('user/message', { id, content: [text(value)], source }, appended);

export const assistant = (content: object[], more: object = {}) =>
  event('assistant/message', { message: { content, source: { model: 'test-model' } }, ...more }, appended);

export const request = (id: string, name: string, args: unknown) => ({
  type: 'tool-call',
  id,
  name,
  arguments: JSON.stringify(args),
});

export const call = (callId: string, name: string, args: unknown) =>
  event('tool/call', { callId, name, arguments: JSON.stringify(args) });

export const result = (toolCallId: string, value: string, { isError = false, ...more }: any = {}) =>
  event('tool/result', { message: { toolCallId, content: [text(value)], isError }, ...more }, appended);

/** A message with one call, the call, whatever happens meanwhile, and its result. */
export const tool = (name: string, args: unknown, output: string, { between = [], ...more }: any = {}) => [
  assistant([request('c1', name, args)]),
  call('c1', name, args),
  ...between,
  result('c1', output, more),
];

/** Each step is a list of events. */
export const turn = (number: number, ...steps: any[][]) => [
  event('turn/start', { turn: number }),
  ...steps.flatMap((events, index) =>
    [event('step/start'), ...events, event('step/end')].map((row) => ({
      ...row,
      data: { turn: number, step: index + 1, ...row.data },
    })),
  ),
  event('turn/end', { turn: number, reason: { kind: 'completed' } }),
];

export const chat = (number: number, prompt: string) =>
  turn(number, [user(prompt), assistant([text('Done.')])]);

export const readLog = (events: object[], header?: object) =>
  readSource(writeFiles({ 'session.v4.jsonl': log(events, header) }));

export const sessionOf = (events: object[], header?: object) => readLog(events, header).sessions[0]!;

export const callsIn = (...steps: object[][]) =>
  sessionOf(turn(1, ...steps))
    .turns.flatMap(stepsOf)
    .flatMap(callsOf);
