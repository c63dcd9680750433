import { join } from 'node:path';
import { expect, test } from 'vitest';
import { skipTest } from '../../../src/archive/projects/skip.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { archiveId } from '../../../src/system/id.ts';
import { prompt, session, step, text, turn } from '../../builders.ts';
import { scratch } from '../../folders.ts';

test.each([
  [prompt('#private'), 'private'],
  [prompt('Keep this (#Private).'), 'private'],
  [prompt('这是私事#private'), 'private'],
  [prompt('＃private 你好'), 'private'],
  [{ type: 'command', kind: 'slash', text: '/review #private' } as const, 'private'],
  [prompt('Rename this.#private and #privateField, see https://example.com/a#private'), undefined],
  [prompt('#private', { from: 'agent' }), undefined],
  [step([text('Write #private to keep it out')]), undefined],
])('a session and its subagents with %j are %s', async (entry, reason) => {
  const workspace = await openWorkspace({ storeDir: join(scratch(), 'content') });
  const family = [
    session([turn([prompt('Start')]), turn([entry])], { id: 'top', sourceId: 'own' }),
    session([], { id: 'child', parent: 'top' }),
    session([], { id: 'grandchild', parent: 'child' }),
  ];
  expect(family.map(skipTest(workspace, family))).toEqual([reason, reason, reason]);
});

test('a subagent that is read alone is excluded by the own id of its session', async () => {
  const workspace = await openWorkspace({ storeDir: join(scratch(), 'content') });
  workspace.settings.exclude.sessions = ['thread-1'];
  const child = session([], { id: 'child', parent: archiveId('codex', 'thread-1') });
  expect(skipTest(workspace, [child])(child)).toBe('excluded');
});
