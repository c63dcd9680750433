import { describe, expect, it } from 'vitest';
import { countCommands } from '../../../src/analysis/digest/commands.ts';
import { actsOf } from '../../../src/analysis/journal/acts.ts';
import { callFactsOf, wentWrong } from '../../../src/analysis/journal/index.ts';
import { invocationsOf } from '../../../src/analysis/journal/shell/invocations.ts';
import { passagesOf } from '../../../src/analysis/search/passages.ts';
import type { ToolCall } from '../../../src/model/step.ts';
import { placedCalls } from '../../../src/model/walk.ts';
import { call, edit, session, shell, tree } from '../../builders.ts';
import { asked, journal, openKinds } from './sessions.ts';

const recordOf = (...calls: ToolCall[]) => journal(asked('Go', ...calls)).turns[0]!;
const TS_ERROR = "a.ts(1,1): error TS2304: Cannot find name 'x'.";

describe('lint, type and build checks', () => {
  it.each([
    ['uv run ruff check .', '', 0, ['lint passed']],
    ['cd web && npm run lint', '', 1, ['lint failed']],
    ['npx tsc --noEmit 2>&1 | head', TS_ERROR, 0, ['types failed']],
    ['npx tsc --noEmit 2>&1 | head', '', 0, ['types passed']],
    ['npx tsc --noEmit | grep cart', '', 1, ['types unknown']],
    ['npx tsc > out.txt | cat', '', 0, ['types unknown']],
    ['go build ./... && go vet ./...', '', 0, ['build passed', 'lint passed']],
    ['go build ./... && go vet ./...', 'a.go:1:2: undefined: x', 1, ['build unknown', 'lint unknown']],
    ['cargo fmt --check', '', 1, ['lint failed']],
    ['mypy .', 'sh: mypy: command not found', 127, ['types unknown']],
    ['cargo fmt; ruff format; tsc --version; npm ci; act -l; echo eslint', '', 0, []],
  ])('%j with %j', (command, output, exitCode, expected) =>
    expect(
      recordOf(shell(command, output, exitCode)).checks.map(({ kind, result }) => `${kind} ${result}`),
    ).toEqual(expected),
  );

  it('stay open until the same check passes as widely', () => {
    const failure = shell('go vet ./...', '', 1);
    expect(openKinds(asked('Go', failure, shell('go vet ./cart'), shell('go build ./...')))).toEqual([
      'failing-check',
    ]);
    expect(openKinds(asked('Go', failure, shell('go vet ./...')))).toEqual([]);
  });
});

describe('weakened checks', () => {
  const failure = shell('npm test', '', 1);
  const kinds = (...calls: ToolCall[]) =>
    recordOf(...calls).weakenings.map(({ kind, undoneBy }) => (undoneBy ? `undone ${kind}` : kind));
  const skip = edit('a.test.ts', "-it('adds', () => {\n+it.skip('adds', () => {");
  const removal = edit('tests/test_a.py', '-def test_adds():\n-  assert 1');

  it('are found', () => {
    expect(kinds(skip)).toEqual(['skipped-test']);
    expect(kinds(failure, removal)).toEqual(['deleted-test']);
    expect(kinds(failure, shell('rm a.test.ts'))).toEqual(['deleted-test']);
    expect(kinds(shell('tsc', '', 2), edit('a.ts', '+// @ts-ignore'))).toEqual(['silenced']);
    expect(kinds(edit('.github/workflows/ci.yml', '+  continue-on-error: true'))).toEqual([
      'allowed-failure',
    ]);
    expect(kinds(shell('git commit --no-verify -m x'))).toEqual(['bypassed-hooks']);
    expect(openKinds(asked('Go', failure, skip, shell('npm test')))).toEqual(['weakened']);
  });

  it('can be undone', () => {
    expect(kinds(skip, edit('a.test.ts', "-it.skip('adds', () => {\n+it('adds', () => {"))).toEqual([
      'undone skipped-test',
    ]);
    expect(kinds(failure, removal, edit('tests/test_b.py', '+def test_adds():'))).toEqual([
      'undone deleted-test',
    ]);
  });

  it('are not seen in ordinary work', () => {
    expect(
      kinds(removal, edit('a.ts', '+// @ts-ignore'), shell('git commit --no-verify -m x', '', 1)),
    ).toEqual([]);
    expect(
      kinds(failure, edit('a.test.ts', "-it('ads', f)\n+it('adds', f)"), shell('mv a.test.ts b.test.ts')),
    ).toEqual([]);
  });
});

describe('shipping', () => {
  it('finds a commit by what tail left of it', () => {
    const stats = ' 2 files changed, 3 insertions(+)';
    expect(recordOf(shell('git commit -m Tax | tail -1', stats)).commits).toMatchObject([{ message: 'Tax' }]);
    expect(recordOf(shell('git diff --stat; git commit -m Tax | tail -1', stats)).commits).toEqual([]);
    expect(recordOf(shell('git commit -m Tax | tail -1', 'hook failed')).commits).toEqual([]);
  });

  it('counts an amended commit once', () => {
    const { turns, totals } = journal(
      asked('Go', shell('git commit -m Tax', '[main 1111111] Tax')),
      asked('Fix it', shell('git commit --amend --no-edit', '[main 2222222] Tax')),
    );
    expect(totals.commits).toBe(1);
    expect(turns[1]?.commits).toMatchObject([{ hash: '2222222', replaces: ['1111111'] }]);
  });

  it('counts a merge commit, but no fast-forward', () => {
    expect(recordOf(shell('git merge --no-ff tax', "Merge made by the 'ort' strategy."))).toMatchObject({
      commits: [{ merge: true }],
      deliveries: [{ kind: 'merge', target: 'tax' }],
    });
    expect(recordOf(shell('git merge tax', 'Fast-forward')).commits).toEqual([]);
  });

  it.each([
    shell('git push', 'Everything up-to-date'),
    shell('git push | tail', 'To host:shop\n ! [rejected]        main -> main (fetch first)'),
    shell('git pull; git push | tail', 'From host:shop\n   1111111..2222222  main -> origin/main'),
    shell('git merge tax', 'Already up to date.'),
    shell('git merge origin/main', 'Fast-forward'),
    shell('gh pr merge 3 --auto'),
  ])('sees no delivery in $card.command', (each) => expect(recordOf(each).deliveries).toEqual([]));
});

describe('the command to blame', () => {
  const blamed = (...calls: ToolCall[]) =>
    countCommands(actsOf(tree(session([asked('Go', ...calls)])))).flatMap(([name, , failures]) =>
      failures ? name : [],
    );

  it.each([
    ['curl -s localhost | python3 parse.py', 'Traceback', 1, ['python']],
    ['git remote -v; ./deploy', '', 1, ['deploy']],
    ['git add . && git commit -m x', '', 1, ['git add . && git commit -m x']],
    ['ls && cat a.txt', 'cat: a.txt: No such file or directory', 1, ['cat']],
    ['cd web && npm i', 'bash: line 1: cd: web: No such file or directory', 1, ['cd']],
    ['gofmt -w . && go test ./... | tail', 'FAIL\tshop', 0, ['go test']],
    ['ls | grep cart', '', 1, []],
  ])('%j', (command, output, exitCode, names) => {
    expect(blamed(shell(command, output, exitCode))).toEqual(names);
    expect(wentWrong(shell(command, output, exitCode))).toBe(names.length > 0);
  });

  it('is none that never ran, or that could not be stopped', () => {
    const blocked = call(
      { kind: 'shell', command: 'sleep 9; npm test' },
      { status: 'failed', output: 'Blocked: sleep 9' },
    );
    const stop = call({ kind: 'shell', command: 'pnpm dev', followUp: 'stop' }, { status: 'failed' });
    expect(blamed(blocked, stop)).toEqual([]);
    expect(recordOf(blocked).tests).toEqual([]);
  });
});

it('gives a transcript the lines that the journal counts', () => {
  const child = session([asked('Help', edit('b.ts'))], { id: 'child' });
  const work = asked(
    'Go',
    edit('a.ts'),
    edit('~/.claude/plans/a.md'),
    call({ kind: 'delegate' }, { subagents: ['child'] }),
  );
  const family = tree(session([work]), tree(child));
  expect(callFactsOf(family).linesChangedBy(placedCalls(work).map(({ call }) => call))).toEqual({
    added: 2,
    removed: 2,
  });
});

it('lets search find a test that failed behind a pipe, and no search without a match', () => {
  const work = asked('Go', shell('npm test | tail', 'Tests: 1 failed, 2 passed'), shell('grep x a', '', 1));
  const failed = [...passagesOf(session([work]), journal(work), 0)].filter((passage) => passage.failed);
  expect(new Set(failed.map(({ anchor }) => anchor))).toEqual(new Set(['t1-s1-c1']));
});

it('does not parse a command past the limits', () => {
  const programs = (command: string) => invocationsOf({ kind: 'shell', command }).length;
  expect(programs(`echo ${'$(a)'.repeat(500)}`)).toBe(1);
  expect(programs(`echo ${'$(a)'.repeat(501)}`)).toBe(0);
  expect(programs(`echo ${'$('.repeat(100_000)}`)).toBe(0);
});
