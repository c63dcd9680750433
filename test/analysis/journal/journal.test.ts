import { describe, expect, it } from 'vitest';
import { gistOf } from '../../../src/analysis/journal/gist.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { journalSchema } from '../../../src/model/journal.ts';
import type { Turn } from '../../../src/model/turn.ts';
import { call, edit, prompt, session, shell, step, text, tree, turn } from '../../builders.ts';
import { asked, groups, journal } from './sessions.ts';

const read = call({ kind: 'read', path: 'a.ts' });
const todos = (...items: [string, 'done' | 'pending'][]) =>
  call({ kind: 'todo', items: items.map(([text, status]) => ({ text, status })) });
const labels = (phases: { phase: string; repeat?: number }[] = []) =>
  phases.map(({ phase, repeat }) => phase + (repeat ?? ''));

describe('what counts', () => {
  it("leaves out the agent's plans and scratch files, but no other file outside the project", () => {
    const scratch = ['~/.claude/plans/idea.md', '/tmp/probe.py', 'C:\\Users\\a\\AppData\\Local\\Temp\\x.js'];
    const work = ['tmp/kept.ts', '.claude/plans/team.md', '~/blog/a.ts', '~/.claude/settings.json'];
    const { files, totals, items } = journal(asked('Go', ...[...scratch, ...work].map((path) => edit(path))));
    expect(files.map(({ path }) => path)).toEqual(work);
    expect([totals.files, totals.added, items[0]!.files.length]).toEqual([4, 4, 4]);
  });

  it('counts the neighbours of a project that is itself in the temporary folder', () => {
    const nested = session([asked('Go', edit('/tmp/repo/lib/a.ts'))], { cwd: '/tmp/repo/app' });
    expect(journalOf(tree(nested)).totals.files).toBe(1);
  });

  it('takes edits in scripts, and leaves out failed and inherited ones', () => {
    const script = call(
      { kind: 'script', code: '', language: 'js' },
      { nested: [edit('~/shop/a.ts', '+1\n+2\n-3')] },
    );
    const result = journal(
      { ...asked('Old', edit('old.ts')), inherited: true },
      turn([
        step([edit('copied.ts')], { inherited: true }),
        prompt('Go'),
        step([script, edit('b.ts', '+x', { status: 'failed' })]),
      ]),
    );
    expect(result.files).toMatchObject([
      { path: 'a.ts', added: 2, removed: 1, evidence: { anchor: 't2-s2-c1-c1' } },
    ]);
    expect(result.totals).toMatchObject({ turns: 1, files: 1, added: 2, removed: 1 });
    expect(journalSchema.parse(result)).toEqual(result);
  });

  it('counts a subagent once, in the turn that set each part of its work going', () => {
    const child = session(
      [
        { ...asked('One', edit('a.ts')), startedAt: 11 },
        { ...asked('Two', edit('b.ts')), startedAt: 31 },
      ],
      { id: 'child' },
    );
    const stray = session([{ ...asked('Three', edit('c.ts')), startedAt: 22 }], { id: 'stray' });
    const turns = [10, 20, 30].map((startedAt) => ({
      ...asked(`At ${startedAt}`, call({ kind: 'delegate' }, { subagents: ['child'], startedAt })),
      startedAt,
    }));
    const result = journalOf(tree(session(turns), tree(child), tree(stray)));
    expect(result.turns.map(({ files }) => files.map(({ path }) => path))).toEqual([
      ['a.ts'],
      ['c.ts'],
      ['b.ts'],
    ]);
    expect(result.files[0]?.evidence).toEqual({ anchor: 't1-s1-c1', session: 'child' });
  });

  it('tells nothing of a subagent whose turn an export left out', () => {
    const child = session([{ ...asked('Secret', edit('secret.ts')), startedAt: 21 }], { id: 'child' });
    const whole = session(
      [10, 20, 30].map((startedAt) => ({ ...asked(`At ${startedAt}`), startedAt, endedAt: startedAt + 5 })),
    );
    for (const kept of [[1, 3], [1], [3]]) {
      const turns = whole.turns.filter(({ number }) => kept.includes(number));
      expect(journalOf(tree({ ...whole, turns }, tree(child))).files).toEqual([]);
    }
  });

  it('takes waits for the user and long silences out of active time', () => {
    const question = call({ kind: 'question', questions: [] }, { startedAt: 2000, endedAt: 60_000 });
    const entries = [prompt('Go'), step([question], { at: 2000 }), step([read], { at: 63_000 })];
    expect(journal(turn(entries, { startedAt: 0, endedAt: 9_000_000 })).totals.activeMs).toBe(5000);
    expect(journal(asked('No times')).totals.activeMs).toBeUndefined();
  });
});

describe('phases', () => {
  it('follow the calls, with repeats numbered and files labelled', () => {
    const review = call({ kind: 'delegate', description: 'Review the diff' });
    const [item] = journal(
      asked('Add totals', read, edit('a.ts'), read, shell('npm test'), review, edit('a.ts')),
      asked('review it', review),
      asked('commit', shell('git commit -qm x')),
    ).items;
    expect(labels(item?.phases)).toEqual(['research', 'build', 'test', 'review', 'fix', 'review2', 'ship']);
    expect(labels(item?.files[0]?.phases)).toEqual(['build', 'fix']);
  });

  it('take "continue" after a failed test for a fix', () => {
    const { items } = journal(
      asked('Add totals', edit('a.ts'), shell('npm test', '', 1)),
      asked('continue', edit('a.ts')),
    );
    expect(labels(items[0]?.phases)).toEqual(['build', 'test', 'fix']);
  });

  it.each([
    ['修复购物车的报错', [read, edit('a.ts')], ['debug', 'fix']],
    ['帮我设计一下缓存', [read, text('分两层。')], ['research', 'design']],
    ['请审查这个分支', [read, text('没有问题。')], ['review']],
    ['What is a monad?', [text('A pattern.')], ['discussion']],
  ])('of %j', (request, blocks, phases) =>
    expect(labels(journal(asked(request, ...blocks)).turns[0]?.phases)).toEqual(phases),
  );
});

describe('work items', () => {
  it.each([
    'continue',
    'Sorry, ask me again.',
    'OK, go on.',
    'yes',
    'Thanks!',
    "that didn't work",
    'the build is still failing',
    'fix it',
    'run the tests',
    '继续',
    '好的，继续吧',
    '还是不行',
    '提交一下',
    '再跑一下测试',
  ])('%j joins the request before it', (request) =>
    expect(groups(asked('Add totals'), asked(request))).toEqual([[1, 2]]),
  );

  it.each([
    'Add a login page',
    'Fix that flaky login test',
    'Next.js needs an upgrade',
    'Nothing renders on Safari',
    '添加登录页面',
    '选择器组件要支持多选',
    '提交按钮的颜色改成蓝色',
    '好友列表加一个搜索框',
  ])('%j starts a new one', (request) =>
    expect(groups(asked('Add totals'), asked(request))).toEqual([[1], [2]]),
  );

  it('"continue" skips a side question to reach the unfinished work', () => {
    const cut: Turn = { ...asked('Add totals', edit('a.ts')), end: 'interrupted' };
    const { items } = journal(
      cut,
      asked('What time zone is CI in?', text('UTC.')),
      asked('continue', text('Totals are in.')),
    );
    expect(items).toMatchObject([
      { turns: [1, 3], status: 'finished', result: { text: 'Totals are in.' } },
      { turns: [2] },
    ]);
  });

  it('gathers turns on one subject across others', () => {
    expect(groups(asked('实现购物车总价'), asked('添加登录页面'), asked('回到购物车，加上税'))).toEqual([
      [1, 3],
      [2],
    ]);
    expect(
      groups(
        asked('Add cart totals', edit('cart.ts')),
        asked('Add a login page', edit('login.ts')),
        asked('Round the totals', edit('cart.ts')),
      ),
    ).toEqual([[1, 3], [2]]);
  });
});

describe('where it stands', () => {
  it.each([
    ['Should totals include tax?', 'waiting'],
    ['Which do you prefer?\n\n1. Cents\n2. Decimals', 'waiting'],
    ['两种方案，你想用哪一种？', 'waiting'],
    ['The cause is rounding. Want me to fix it?', 'waiting'],
    ['Done. Anything else?', 'finished'],
    ['已完成。还有什么需要吗？', 'finished'],
    ['Why did it fail? The cache was stale.', 'finished'],
    ['Use this:\n```sql\nWHERE id = ?\n```', 'finished'],
  ])('after %j: %s', (answer, outcome) => expect(journal(asked('Go', text(answer))).outcome).toBe(outcome));

  it('a subagent’s question is not the user’s to answer', () => {
    const child = session([asked('Go', text('Should totals include tax?'))], { parent: 'parent' });
    expect(journalOf(tree(child)).outcome).toBe('finished');
  });

  it('an offer after delivered work holds nothing up', () => {
    expect(journal(asked('Go', edit('a.ts'), text('Added. Would you like me to add tests?'))).outcome).toBe(
      'finished',
    );
  });

  it('an open turn is running, cut off, or waiting on a call', () => {
    const open: Turn = { ...asked('Go', read), end: 'open' };
    expect(journalOf(tree(session([open], { running: true }))).outcome).toBe('running');
    expect(journal(open).outcome).toBe('interrupted');
    const pending = { ...shell('rm -r old'), status: 'missing', approval: { outcome: 'pending' } } as const;
    expect(journal({ ...asked('Go', pending), end: 'open' })).toMatchObject({
      outcome: 'waiting',
      attention: [{ kind: 'approval', text: 'rm -r old' }],
    });
  });

  it('a failure stands through a closing command, but not through a retry', () => {
    const failed: Turn = { ...asked('Go'), end: 'failed', error: 'HTTP 500' };
    const exit = turn([{ type: 'command', kind: 'slash', text: '/exit' }]);
    expect(journal(failed, exit)).toMatchObject({
      outcome: 'failed',
      attention: [{ kind: 'error', text: 'HTTP 500' }],
    });
    expect(journal(failed, asked('Go', text('Done.')))).toMatchObject({
      outcome: 'finished',
      attention: [],
      items: [{ turns: [1, 2] }],
    });
  });
});

describe('needs attention', () => {
  const open = (...turns: Turn[]) => journal(...turns).attention.map(({ kind, text }) => `${kind} ${text}`);

  it('lists a finished item’s loose ends', () => {
    const denied = { ...shell('git push'), status: 'denied', approval: { outcome: 'denied' } } as const;
    const result = journal(
      asked(
        'Go',
        shell('npm test', '', 1),
        edit('a.ts'),
        edit('README.md'),
        denied,
        todos(['Ship', 'pending']),
      ),
    );
    expect(result.items).toMatchObject([
      {
        status: 'finished',
        open: [
          { kind: 'failing-test' },
          { kind: 'untested-edits', count: 1 },
          { kind: 'denied' },
          { kind: 'todo' },
        ],
      },
    ]);
  });

  it('drops what a later item solved', () => {
    const denied = { ...shell('git push'), status: 'denied' } as const;
    expect(
      open(
        asked('Add totals', shell('npm test', '', 1), edit('a.ts'), denied, todos(['Ship', 'pending'])),
        asked('Add a login page', shell('npm test'), shell('git push'), todos(['Ship', 'done'])),
      ),
    ).toEqual([]);
  });

  it('keeps a list that was dropped for other work', () => {
    expect(
      open(
        asked('Add totals', todos(['Round', 'pending'])),
        asked('Add a login page', todos(['Form', 'done'])),
      ),
    ).toEqual(['todo Round']);
  });

  it('takes the user’s own test run into account', () => {
    const own = turn([{ type: 'command', kind: 'shell', text: 'npm test', exitCode: 0 }]);
    expect(open(asked('Go', shell('npm test', '', 1), edit('a.ts')), own)).toEqual([]);
  });
});

it('records decisions that are stated, in either language', () => {
  const { items } = journal(
    asked(
      'Add a cache. Let’s keep it small. Should we use Redis instead?',
      text('I chose an LRU because it is bounded. Cents or decimals?'),
    ),
    asked('cents', text('好的。我决定保留旧接口。')),
    asked('数据库改用 SQLite。'),
  );
  expect(items.flatMap(({ decisions }) => decisions.map(({ kind, text }) => `${kind} ${text}`))).toEqual([
    'user Let’s keep it small.',
    'agent I chose an LRU because it is bounded.',
    'answer cents',
    'agent 我决定保留旧接口。',
    'user 数据库改用 SQLite。',
  ]);
});

it.each([
  ['Perfect! The totals now include **tax**. Here is how:\n\n- One', 'The totals now include tax.'],
  ['## Summary\n\nChanged:\n- `a.ts`\n- [b](b.ts)', 'Changed: a.ts; b'],
  [
    'Run it with:\n```sh\nnpm start -- --port 3000\n```\nIt then listens.',
    'Run it with: npm start -- --port 3000',
  ],
])('the gist of %j', (answer, gist) => expect(gistOf(answer)).toBe(gist));

describe('with model summaries', () => {
  const summary = {
    title: 'Totals',
    result: 'All tests pass.',
    phases: ['fix' as const],
    decisions: [],
    open: [],
  };
  const summaries = {
    model: 'm',
    turns: { 1: summary, 2: summary },
    items: [{ goal: 'Both', result: 'Done.', turns: [1, 2], open: [] }],
  };
  const whole = session([
    asked('Add totals', edit('a.ts'), shell('npm test', '', 1)),
    asked('Add a login page'),
  ]);

  it('labels the model’s text and keeps the log’s facts', () => {
    expect(journalOf(tree(whole), summaries)).toMatchObject({
      model: 'm',
      items: [
        {
          goal: { text: 'Both', byModel: true },
          files: [{ phases: [{ phase: 'fix', byModel: true }] }],
          open: [{ kind: 'failing-test' }],
        },
      ],
    });
  });

  it('takes the result from a later turn that the model never saw', () => {
    const grown = session([...whole.turns, asked('continue', text('One test still fails.'))]);
    expect(journalOf(tree(grown), summaries).items).toMatchObject([
      { turns: [1, 2, 3], result: { text: 'One test still fails.' } },
    ]);
  });

  it('drops a grouping that tells of a turn left out', () => {
    const { items } = journalOf(tree({ ...whole, turns: whole.turns.slice(0, 1) }), summaries);
    expect(items).toMatchObject([{ goal: { text: 'Totals' }, turns: [1] }]);
  });
});

describe('a request in one line', () => {
  it.each([
    ['Build it\n\n---\nname: build\ndescription: Builds\n---\n# Steps', 'Build it'],
    ['---\nname: build\n---\nBuild and restart the app', 'Build and restart the app'],
    ['Why does the parser stop here?\n```js\nparse(x)\n```', 'Why does the parser stop here?'],
    ['Turn these rows into a fixture\n| a | b |\n| - | - |', 'Turn these rows into a fixture'],
    ['Find the cause of this crash\n<log>\nboom\n</log>', 'Find the cause of this crash'],
    ['fix\n```\nTypeError: x\n```', 'fix TypeError: x'],
    ['It is not detected\\\nSee the log', 'It is not detected See the log'],
    ['Do these two things today:\n- one\n- two', 'Do these two things today: - one - two'],
  ])('%j', (request, goal) => {
    expect(journal(asked(request, text('Done.'))).items[0]?.goal.text).toBe(goal);
  });

  it('is the command that started the turn, not a prompt typed while it ran', () => {
    const command = { type: 'command', kind: 'slash', text: '/deploy' } as const;
    const { turns } = journal(turn([command, step([read]), prompt('how long?'), step([text('Done.')])]));
    expect(turns[0]?.request).toBe('/deploy');
  });
});

it('lists no failure for an item that went on to pass a wider run', () => {
  const failure = shell('pytest tests/test_cart.py', '1 failed in 0.1s', 1);
  const pass = shell('pytest', '9 passed in 0.2s');
  expect(journal(asked('Add totals', failure, pass)).items[0]?.tests).toMatchObject([{ result: 'passed' }]);
  expect(
    journal(asked('Add totals', failure), asked('Write a login page', pass)).items[0]?.tests,
  ).toMatchObject([{ result: 'failed', resolvedBy: { anchor: 't2-s1-c1' } }]);
});

it('shows that an answer ran out of tokens', () => {
  const { items } = journal({ ...asked('Explain it', text('It folds the list by')), end: 'limit' });
  expect(items[0]?.result?.text).toBe('It folds the list by…');
});

it('says of a pass how often that same command failed, and no other', () => {
  const run = (command, failed) => shell(command, failed ? '1 failed in 1s' : '1 passed in 1s', failed);
  const tests = (...runs) => journal(asked('Fix it', ...runs)).items[0]?.tests.map((fact) => fact.failedRuns);
  expect(tests(run('pytest', 1), run('pytest', 0), run('pytest', 0))).toEqual([1]);
  expect(tests(run('pytest a.py', 1), run('pytest', 0))).toEqual([undefined]);
});

it('neither awaits nor finds an answer to a question that a rewind took back', () => {
  const withdrawn = {
    ...asked('Rename the package', text('Shall I rename it too?')),
    abandoned: true as const,
  };
  expect(journal(withdrawn).outcome).toBe('finished');
  expect(groups(withdrawn, asked('Is there a release guide?', read))).toEqual([[1], [2]]);
});
