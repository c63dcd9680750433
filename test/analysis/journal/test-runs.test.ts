import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { journalOf, laterPassesOf, testRunOf } from '../../../src/analysis/journal/index.ts';
import type { ToolCall } from '../../../src/model/step.ts';
import { call, prompt, session, shell, step, tree, turn } from '../../builders.ts';

const treeOf = (...calls: ToolCall[]) =>
  tree(session([turn([prompt('Test'), ...calls.map((each) => step([each]))])]));

describe('recognising a test run', () => {
  it.each([
    ['npm test', 'npm test'],
    ['cd web && CI=1 timeout 60 npm run -s test:unit', 'npm run test:unit'],
    ['pnpm --filter api test', 'pnpm test'],
    ['yarn workspace api jest', 'jest'],
    ['npx --yes vitest@3 run src', 'vitest'],
    ['./node_modules/.bin/mocha', 'mocha'],
    ['node --test', 'node --test'],
    ['uv run --with httpx python3.12 -m pytest -q', 'pytest'],
    ['python -m unittest discover', 'unittest'],
    ['python manage.py test', 'manage.py test'],
    ['python tests/test_cart.py', 'python'],
    ['bash -lc "cd core && go test ./..."', 'go test'],
    ['cargo +nightly nextest run', 'cargo nextest'],
    ['.\\gradlew.bat :app:testDebugUnitTest', 'gradle :app:testDebugUnitTest'],
    ['./mvnw -q clean verify', 'mvn verify'],
    ['API_KEY=[redacted: API key] npm test', 'npm test'],
    ['dotnet test', 'dotnet test'],
    ['bundle exec rspec spec/a_spec.rb', 'rspec'],
    ['php vendor/bin/phpunit', 'phpunit'],
    ['docker compose exec -T web pytest', 'pytest'],
    ['make -C lib test', 'make test'],
    ['./scripts/run_tests.sh', 'run_tests.sh'],
    ['for i in 1 2; do swift test; done', 'swift test'],
  ])('%s', (command, runner) => expect(testRunOf(shell(command))?.runner).toBe(runner));

  it.each([
    'echo "npm test"',
    'git commit -m "make pytest pass; npm test"',
    "cat > run.sh <<'EOF'\nnpm test\nEOF",
    '# npm test\nls',
    'grep -r jest package.json',
    'npm install jest',
    'npm install test',
    'pip install pytest',
    'test -f Cargo.toml',
    'pytest --collect-only',
    'cargo test --no-run',
    'npx vitest --version',
    'npm run test:types',
    'mvn verify -DskipTests',
    'gradle build -x test',
    'cat test_cart.py',
    'python -m py_compile test_cart.py',
    'node --check cart.test.js',
    'check() { npm test; }',
  ])('not %s', (command) => expect(testRunOf(shell(command))).toBeUndefined());

  it('leaves out a run that was refused', () => {
    expect(testRunOf({ ...shell('npm test'), status: 'denied' })).toBeUndefined();
  });
});

describe('the result', () => {
  it.each([
    ['npm test', '', 0, 'passed'],
    ['npm test', '', 1, 'failed'],
    ['cd web && npm test && echo ok', '', 1, 'failed'],
    ['npm run build && npm test', '', 0, 'passed'],
    ['set -o pipefail; npm test | tail', '', 0, 'passed'],
    ['set -e\nnpm test\nls', '', 0, 'passed'],
    ['npm test | tail -3', '', 0, 'unknown'],
    ['npm test | grep FAIL', '', 1, 'unknown'],
    ['npm test || true', '', 0, 'unknown'],
    ['true || npm test', '', 0, 'unknown'],
    ['npm test; echo done', '', 0, 'unknown'],
    ['npm test &', '', 0, 'unknown'],
    ['! npm test', '', 0, 'unknown'],
    ['if npm test; then echo y; fi', '', 0, 'unknown'],
    ['npm run build && npm test', 'src/a.ts(1,1): error TS1005', 2, 'unknown'],
    ['cd web && npm test', 'bash: cd: web: No such file or directory', 1, 'unknown'],
    ['npm test', 'npm error Missing script: "test"', 1, 'unknown'],
    ['timeout 5 pytest', '...', 124, 'unknown'],
    ['pytest', '=== no tests ran in 0.01s ===', 5, 'unknown'],
    ['go test ./a -run Nope', 'ok  \ta\t0.1s [no tests to run]', 0, 'unknown'],
    ['cargo test nope', 'test result: ok. 0 passed; 0 failed; 9 filtered out', 0, 'unknown'],
    ['go test ./... | head -1', 'ok  \ta\t0.1s', 0, 'unknown'],
    ['npm test | grep passing', '  3 passing (2ms)', 0, 'unknown'],
    ['pytest a; pytest b | tail -1', '=== 2 passed in 0.1s ===', 0, 'unknown'],
    ['npx vitest run | tail', ' Test Files  1 failed | 1 passed (2)\n Tests  4 passed (4)', 0, 'failed'],
    ['npm test', 'Tests: 4 passed, 4 total\nCoverage threshold not met', 1, 'failed'],
    ['npm test && npm run lint', 'Tests: 4 passed, 4 total\n3 problems', 1, 'passed'],
  ])('of %j printing %j with exit code %i is %s', (command, output, exitCode, result) => {
    expect(testRunOf(shell(command, output, exitCode))?.result).toBe(result);
  });

  it.each([
    ['Tests:       1 failed, 2 passed, 3 total', 2, 1],
    ['\u001b[2m      Tests \u001b[22m \u001b[32m5 passed\u001b[39m (5)\r\n', 5, 0],
    ['==== 2 failed, 7 passed, 1 error in 1.20s ====', 7, 3],
    ['Ran 5 tests in 0.1s\n\nFAILED (failures=1, errors=1)', 3, 2],
    ['Ran 5 tests in 0.1s\n\nOK (skipped=1)', 4, 0],
    ['test result: ok. 2 passed; 0 failed;\ntest result: FAILED. 1 passed; 1 failed;', 3, 1],
    ['  4 passing (9ms)\n  2 failing', 4, 2],
    ['ℹ pass 2\nℹ fail 0', 2, 0],
    ['10 examples, 1 failure, 2 pending', 7, 1],
    ['[INFO] Tests run: 4, Failures: 1, Errors: 1, Skipped: 0', 2, 2],
    ['Passed!  - Failed:     0, Passed:    12, Skipped:     0, Total:    12', 12, 0],
    ['OK (3 tests, 5 assertions)', 3, 0],
    ['75% tests passed, 1 tests failed out of 4', 3, 1],
  ])('behind a pipe is read from %j', (output, passed, failed) => {
    const result = failed ? 'failed' : 'passed';
    expect(testRunOf(shell('make test 2>&1 | tail -20', output))).toMatchObject({ result, passed, failed });
  });

  it('is never a pass without an exit code or a word from the runner', async () => {
    const piece = fc.constantFrom(
      'npm test',
      'pytest',
      '&&',
      '||',
      '|',
      ';',
      '&',
      '(',
      ')',
      '"',
      '\n',
      'tail',
      '<<E',
      '$(',
      'bash -c',
    );
    await fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        expect(testRunOf(call({ kind: 'shell', command: pieces.join(' ') }))?.result).not.toBe('passed');
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});

describe('a background run', () => {
  const start = call(
    { kind: 'shell', command: 'cargo test', running: true, job: '7' },
    { output: 'test result: ok. 2 passed; 0 failed;' },
  );
  const poll = (output: string, exitCode?: number) =>
    call(
      {
        kind: 'shell',
        command: 'cargo test',
        job: '7',
        followUp: 'poll',
        exitCode,
        running: exitCode === undefined || undefined,
      },
      { output },
    );

  it('is one run, which its last poll decides', () => {
    const { turns } = journalOf(
      treeOf(start, poll(''), poll('test result: FAILED. 0 passed; 1 failed;', 101)),
    );
    expect(turns[0]?.tests).toMatchObject([
      { result: 'failed', passed: 2, failed: 1, evidence: { anchor: 't1-s3-c1' } },
    ]);
  });

  it('is unknown while no poll shows its end', () => {
    expect(journalOf(treeOf(start, poll(''))).attention).toMatchObject([{ kind: 'unknown-test' }]);
  });
});

describe('a later pass', () => {
  it.each([
    ['npm test', 'npm test --silent', true],
    ['npx vitest run src/a.test.ts', 'npm test', true],
    ['pytest tests/test_a.py::test_x -x', 'pytest tests/', true],
    ['pytest -k cart', 'python -m pytest -q --tb short', true],
    ['cd core && go test ./a -run TestX', 'go test ./core/...', true],
    ['cargo test -p a', 'cargo test --workspace', true],
    ['npm test', 'npm test -- cart', false],
    ['pytest', 'pytest -k cart', false],
    ['pytest', 'pytest --lf', false],
    ['pytest', 'pytest --ignore tests/slow', false],
    ['pytest tests/test_a.py', 'pytest tests/test_ab.py', false],
    ['go test ./...', 'go test', false],
    ['go test ./a/b', 'go test ./a', false],
    ['cargo test', 'cargo test --lib', false],
    ['npm run test:e2e', 'npm test', false],
    ['cd web && npm test', 'npm test', false],
    ['pytest', 'npm test', false],
    ['mvn test', 'mvn test -Dtest=CartTest', false],
    ['pnpm -r test', 'pnpm --filter api test', false],
    ['pnpm -r test', 'pnpm -r test', true],
    ['yarn test', 'yarn workspace api test', false],
  ])('after %j, by %j, settles it: %s', (failing, passing, settles) => {
    const failure = shell(failing, '', 1);
    const work = treeOf(failure, shell(passing));
    expect([...laterPassesOf(work).values()]).toEqual(settles ? [{ anchor: 't1-s2-c1' }] : []);
    expect(journalOf(work).attention.map(({ kind }) => kind)).toEqual(settles ? [] : ['failing-test']);
  });

  it('may come in parts', () => {
    const work = treeOf(shell('pytest a b', '', 1), shell('pytest a'), shell('pytest b'));
    expect([...laterPassesOf(work).values()]).toEqual([{ anchor: 't1-s3-c1' }]);
  });
});
