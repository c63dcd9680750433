import { describe, expect, test } from 'vitest';
import { curesText } from '../../../src/analysis/struggles/known.ts';
import { errorKey } from '../../../src/analysis/struggles/message.ts';
import { failuresLike, strugglesOf } from '../../../src/analysis/struggles/struggles.ts';
import { describeStruggle } from '../../../src/analysis/struggles/wording.ts';
import { call, edit, shell } from '../../builders.ts';
import { ledger, worked } from '../report/ledger.ts';

const one = (...calls) => worked('2026-03-02T09:00Z', [['Work', ...calls]]);
const found = (...trees) => strugglesOf(ledger(...trees));
const advice = (...trees) => found(...trees).map((each) => describeStruggle(each, 'en').advice);

const ungenerated = (n: number, ...cure) =>
  worked(
    `2026-03-0${n}T09:00Z`,
    [
      [
        'Build it',
        shell(
          'go build ./...',
          `# app\ncmd/app${n}/main.go:4${n}:12: pattern ui: no matching files found`,
          1,
        ),
        shell('ls cmd'),
        ...cure,
        shell('go build ./...'),
      ],
    ],
    { agentName: n > 1 ? 'Codex' : 'Claude Code' },
  );

test('joins one error across sessions and agents, with what it cost and what cured it', () => {
  const [struggle, ...others] = found(
    ungenerated(1, shell('go generate ./...')),
    ungenerated(2, shell('go generate ./cmd/app2')),
    ungenerated(3, shell('go mod tidy'), shell('go generate ./...')),
  );
  expect(others).toEqual([]);
  expect(struggle).toMatchObject({
    calls: 3,
    agents: ['Claude Code', 'Codex'],
    ms: 13 * 60_000,
    costUsd: 1.3,
  });
  expect(describeStruggle(struggle, 'en').advice).toBe(
    '- `go build` can fail with `pattern ui: no matching files found`. It passed after running `go generate ./...`, 3 of 3 times.',
  );
});

test('names no fix that worked only once, but tells an agent of it', () => {
  const sessions = [ungenerated(1, shell('go generate')), ungenerated(2, shell('make ui'))];
  expect(found(...sessions)).toMatchObject([{ fix: undefined }]);
  const asked = (error) => curesText(failuresLike(ledger(...sessions), error), undefined);
  expect(asked('# other\nweb/embed.go:9:1: pattern ui: no matching files found')).toMatch(
    /passed at t1-s4-c1. In between: running `make ui`/,
  );
  expect(asked('no matching files found')).toContain('`go generate`');
  expect(asked('pattern api: syntax error')).toBe('');
});

test('finds a cure that is another way to run the command, or reading first', () => {
  const python = (file) =>
    one(shell(`python ${file}`, 'bash: line 1: python: command not found', 127), shell(`python3 ${file}`));
  expect(advice(python('a.py'), python('b.py'))).toEqual([
    expect.stringMatching(/running `python3 .\.py` instead, 2 of 2/),
  ]);
  const unread = (path) =>
    one(
      edit(path, '+x', { status: 'failed', output: 'File has not been read yet.' }),
      call({ kind: 'read', path }),
      edit(path),
    );
  expect(advice(unread('a.ts'), unread('b.ts'))).toEqual([expect.stringContaining('reading the file first')]);
});

describe('a red-then-green test run', () => {
  const red = () => shell('npm test', 'AssertionError: expected 1 to be 2\nTests  1 failed (1)', 1);
  const green = () => shell('npm test', 'Tests  1 passed (1)');
  const fix = (n) => edit('src/a.ts', `-a${n}\n+a${n + 1}`);

  test('is work, however many sessions have it', () => {
    const usual = () => one(red(), fix(1), red(), fix(2), shell('npx prettier -w .'), green());
    expect(found(usual(), usual(), usual())).toEqual([]);
  });

  test('is a loop once it goes nowhere', () => {
    expect(found(one(red(), red(), red(), fix(1), green()))).toMatchObject([{ kind: 'loop', calls: 3 }]);
    expect(found(one(red(), fix(1), red(), fix(2), red(), fix(3), red(), fix(4), green()))).toMatchObject([
      { kind: 'loop', calls: 4 },
    ]);
  });
});

test('finds a file edited back and forth, but not a trial that was taken back', () => {
  const [on, off] = [() => edit('src/a.ts', '-sync\n+async'), () => edit('src/a.ts', '-async\n+sync')];
  expect(found(one(on(), off()))).toEqual([]);
  expect(advice(one(on(), off(), on(), off()))).toEqual([
    expect.stringContaining('Edits to `src/a.ts` were undone 3 times'),
  ]);
});

test('a fix taken out to prove its test is no struggle, and neither are two missing files', () => {
  const [on, off] = [() => edit('src/a.ts', '-sync\n+async'), () => edit('src/a.ts', '-async\n+sync')];
  const tests = (failed) => shell('npm test', `Tests  1 ${failed ? 'failed' : 'passed'} (1)`, failed);
  expect(found(one(on(), tests(0), off(), tests(1), on(), tests(0)))).toEqual([]);
  const missing = (file) => one(shell(`cat ${file}`, `cat: ${file}: No such file or directory`, 1));
  expect(found(missing('a.md'), missing('b.md'))).toEqual([]);
  expect(found(missing('a.md'), missing('a.md'))).toMatchObject([
    { message: 'cat: a.md: No such file or directory' },
  ]);
});

test('names a missing file, in whatever words each agent misses it', () => {
  const missed = (path, output) => one(call({ kind: 'read', path }, { status: 'failed', output }));
  const [a, b] = ['a.md', 'b.md'].map((path) => missed(path, `File not found: ${path}`));
  expect(found(a, b)).toEqual([]);
  expect(found(a, missed('a.md', 'ENOENT: no such file'))).toMatchObject([{ message: 'a.md: no such file' }]);
});

test('finds repeated refusals', () => {
  const push = (to) => call({ kind: 'shell', command: `git push ${to}` }, { status: 'denied' });
  expect(found(one(push('origin')))).toEqual([]);
  expect(advice(one(push('origin')), one(push('fork')))).toEqual([
    '- `git push` was refused 2 times. Ask before trying it.',
  ]);
});

test('finds a correction that people keep typing, in their own words', () => {
  const corrected = (words) => worked('2026-03-02T09:00Z', [['Add a test'], [words]]);
  expect(found(corrected('No, use pnpm'), corrected('Please use pnpm, not npm.'))).toMatchObject([
    { kind: 'correction', calls: 2 },
  ]);
  expect(advice(corrected('不要修改生成的文件'), corrected('不对，不要修改生成的文件'))).toEqual([
    '- 不要修改生成的文件',
  ]);
  for (const words of ['continue', 'No, revert that', 'Don’t do that', 'Run the tests'])
    expect(found(corrected(words), corrected(words))).toEqual([]);
});

test('ranks by cost, not by count', () => {
  const cheap = () => one(shell('psql', 'FATAL: role "app" does not exist', 2));
  const dear = (n) => ungenerated(n, shell('go generate'));
  expect(found(cheap(), cheap(), cheap(), dear(1), dear(2)).map(({ subject }) => subject)).toEqual([
    'go build',
    'psql',
  ]);
});

test.each([
  ['Error: listen EADDRINUSE 127.0.0.1:3000', 'listen EADDRINUSE 0.0.0.0:80', true],
  ["ENOENT: no such file, open 'C:\\a\\b.ts'", "ENOENT: no such file, open 'x.json'", true],
  ['job 5f3a9c1e-0b7d-4c2a timed out after 3.5 s', 'job 77aa01bc timed out after 12 s', true],
  ['zsh: command not found: rg', 'bash: rg: command not found', true],
  ["Cannot find module '@acme/ui'", "Cannot find module '@acme/db'", false],
  ['error TS2304: Cannot find name', 'error TS2552: Cannot find name', false],
])('%s and %s are one error: %s', (a, b, isSame) => expect(errorKey(a) === errorKey(b)).toBe(isSame));

test('does not join failures that say nothing', () => {
  expect(
    found(
      one(shell('./a.sh', 'Command failed with exit code 1', 1)),
      one(shell('./b.sh', 'Command failed with exit code 2', 2)),
    ),
  ).toEqual([]);
});
