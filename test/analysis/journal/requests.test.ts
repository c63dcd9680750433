import { describe, expect, it } from 'vitest';
import { narrow } from '../../../src/analysis/export/narrow.ts';
import { titleOf } from '../../../src/model/conversation.ts';
import type { Turn } from '../../../src/model/turn.ts';
import { edit, session, shell, step, text, tree, turn } from '../../builders.ts';
import { asked, groups, journal, openKinds, stopped } from './sessions.ts';

const denied = <Call>(call: Call) => ({ ...call, status: 'denied' as const });
const done = text('Done.');

describe('the request behind a turn', () => {
  const continued = (request: string) =>
    journal(asked('Add totals', done), asked(request, edit('a.ts'))).turns[1]?.continues;

  it.each([
    'yes',
    'Yes please!',
    'no',
    'Done.',
    '1',
    '2.',
    'ok, go ahead',
    'yes, do that',
    '好的，继续',
    '可以',
  ])('%j continues the one before', (request) => expect(continued(request)).toBe(1));

  it.each([
    'yes please, and make it cross-browser',
    'No, revert that',
    'Done. Now add a login page',
    '1. Add tax 2. Round',
    '1.5 is the limit',
    '不对，撤销',
  ])('%j is its own', (request) => expect(continued(request)).toBeUndefined());

  it('is never a command that the agent did not see', () => {
    const model = turn([{ type: 'command', kind: 'slash', text: '/model' }]);
    expect(journal(stopped('Add totals'), model, asked('continue', done)).turns[2]?.continues).toBe(1);
  });

  it.each(['Done. Now add a login page', '1. Add a login page'])('%j starts a work item', (request) =>
    expect(groups(asked('Add totals', done), asked(request))).toEqual([[1], [2]]),
  );

  it.each(['Actually, say hello', 'No, what time is it?', 'And the weather?'])(
    'an interrupted one does not take the answer to %j',
    (request) =>
      expect(journal(stopped('Write an essay'), asked(request, done)).items[0]).toMatchObject({
        status: 'interrupted',
        result: undefined,
      }),
  );

  it('a refusal is corrected only by a prompt about the same thing', () => {
    const refused = stopped('Tidy up', denied(edit('a.ts')));
    expect(groups(refused, asked('Shorter names would be nicer', edit('a.ts')))).toEqual([[1, 2]]);
    expect(groups(refused, asked('What time is it?', done))).toEqual([[1], [2]]);
  });
});

describe('titles', () => {
  const untitled = (...turns: Turn[]) => session(turns, { title: undefined });
  const title = (...turns: Turn[]) => titleOf(untitled(...turns));

  it.each([
    ['Hey Claude, can you please add a CI job?', 'Add a CI job'],
    ["Hi! I'd like you to fix the build. It is red.", 'Fix the build. It is red.'],
    ['Please useState.ts needs a guard', 'useState.ts needs a guard'],
    ['Hello world is broken', 'Hello world is broken'],
    ['Claude Code hangs at start', 'Claude Code hangs at start'],
    ['帮我修复购物车', '修复购物车'],
    ['ls', 'ls'],
  ])('%j', (request, expected) => expect(title(asked(request, done))).toBe(expected));

  it('come from the request that led to the most work, as "Asked" does', () => {
    const command = turn([
      { type: 'command', kind: 'slash', text: '/fix-issue 12' },
      step([edit('a.ts'), edit('b.ts')]),
    ]);
    const turns = [asked('ls', shell('ls')), command, asked('Thanks! Please update the docs', edit('a.md'))];
    expect(title(...turns)).toBe('/fix-issue 12');
    expect(journal(...turns).asked).toEqual({ text: '/fix-issue 12', evidence: { anchor: 't2' } });
  });

  it('credit a request with the work that a "yes" set going', () => {
    expect(
      title(
        asked('What is here?', shell('ls')),
        asked('Plan the cache', text('Shall I?')),
        asked('yes', edit('a.ts')),
      ),
    ).toBe('Plan the cache');
  });

  it('pass over a request that was stopped before any work', () => {
    expect(title(stopped('Write an essay'), asked('Actually, list the files', shell('ls'), done))).toBe(
      'Actually, list the files',
    );
  });

  it('never quote a turn that an export leaves out', () => {
    const whole = untitled(
      asked('What is here?', done),
      asked('Please rename the secret project', edit('a.ts')),
    );
    const cut = narrow(tree({ ...whole, title: titleOf(whole) }), { turns: [1], scope: 'all' });
    expect(cut.session.title).toBe('What is here?');
  });
});

describe('what is left open', () => {
  const fixed = asked('Fix the login', text('Fixed: the token is now refreshed.'));

  it('an unfinished last request, by the words that asked for it', () => {
    expect(journal(stopped('Add totals'), stopped('continue')).attention).toMatchObject([
      { kind: 'unfinished', text: 'Add totals', turn: 2 },
    ]);
  });

  it.each(['It still fails.', "No, that didn't work", 'Why is it still broken?', 'Same error', '还是不行'])(
    'a claim followed by %j',
    (reply) =>
      expect(journal(fixed, asked(reply, text('I see.'))).attention).toMatchObject([
        { kind: 'contradicted', text: 'Fixed: the token is now refreshed.', evidence: { anchor: 't2' } },
      ]),
  );

  it.each(['If it still fails, add a retry', 'Signup does not work either', "It's not needed"])(
    'nothing after %j',
    (reply) => expect(openKinds(fixed, asked(reply, done))).toEqual([]),
  );

  it('no claim that the user confirmed, or that new work and a test answered', () => {
    expect(openKinds(fixed, asked('Still broken', done), asked('ok, works now', done))).toEqual([]);
    expect(openKinds(fixed, asked('Still broken', edit('a.ts'), shell('npm test')))).toEqual([]);
  });

  it('a pull request that was asked for and never made', () => {
    const request = 'Commit this and open a PR';
    expect(openKinds(asked(request, shell('git commit -m x'), done))).toEqual(['undelivered']);
    expect(openKinds(asked(request, shell('git commit -m x'), shell('gh pr create --fill'), done))).toEqual(
      [],
    );
    expect(openKinds(asked("Don't commit this. How do I open a PR?", done))).toEqual([]);
  });

  it('code that no test ran on', () => {
    expect(openKinds(asked('Go', edit('a.ts'), shell('npx tsc')))).toEqual(['no-test']);
    expect(openKinds(asked('Go', edit('a.ts'), shell('make check')))).toEqual([]);
    expect(openKinds(asked('Go', edit('a.ts'), shell('bash tests/all.sh')))).toEqual([]);
    expect(openKinds(asked('Go', edit('a.ts'), shell('cat tests/a.ts')))).toEqual(['no-test']);
    expect(openKinds(asked('Go', edit('a.md')))).toEqual([]);
  });

  it('a refusal, unless the work was done another way', () => {
    expect(openKinds(asked('Go', denied(edit('a.md')), edit('b.md')))).toEqual(['denied']);
    expect(openKinds(asked('Go', denied(edit('a.md')), shell('echo x > a.md')))).toEqual([]);
    expect(openKinds(asked('Go', denied(shell('sleep 9; npm install')), shell('pnpm install')))).toEqual([]);
    expect(
      openKinds(stopped('Go', denied(edit('a.md'))), asked('No, in the other file', edit('b.md'))),
    ).toEqual([]);
  });
});
