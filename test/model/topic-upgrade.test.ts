import { expect, it } from 'vitest';
import { withTopic } from '../../src/model/topic-upgrade.ts';
import type { Entry } from '../../src/model/turn.ts';

it.each<[Entry, object]>([
  [
    { type: 'context', label: 'Runtime context' },
    { topic: 'runtime', label: '' },
  ],
  [
    { type: 'context', label: 'Attached file: a.ts' },
    { topic: 'file', label: 'a.ts' },
  ],
  [
    { type: 'report', label: 'Subagent report', text: 'Three' },
    { topic: 'subagent-report', label: undefined },
  ],
  [
    { type: 'report', label: 'Message from tester', text: 'Hi' },
    { topic: 'agent-message', label: 'tester' },
  ],
  [
    { type: 'notice', kind: 'mode', text: 'Plan mode on' },
    { topic: 'plan-on', text: '' },
  ],
  [
    { type: 'notice', kind: 'goal', text: 'Goal paused: Ship' },
    { topic: 'goal-paused', text: 'Ship' },
  ],
  [{ type: 'notice', kind: 'error', text: 'Plan mode on' }, {}],
  [{ type: 'compaction', summary: '', error: 'Compaction failed' }, { error: '' }],
  [{ type: 'context', label: 'Something else' }, {}],
])('gives a format 1 entry its topic, once (%#)', (entry, changes) => {
  expect(withTopic(entry)).toEqual({ ...entry, ...changes });
  expect(withTopic(withTopic(entry))).toEqual(withTopic(entry));
});
