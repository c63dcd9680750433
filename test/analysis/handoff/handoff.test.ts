import { describe, expect, it } from 'vitest';
import { estimateTokens } from '../../../src/analysis/export/bundle.ts';
import { writeHandoff } from '../../../src/analysis/handoff/handoff.ts';
import { edit, prompt, session, shell, step, text, tree, turn } from '../../builders.ts';

const handoff = (turns, budget?, siteUrl?) =>
  writeHandoff({ tree: tree(session(turns, { branch: 'retry' })), version: '1', siteUrl }, budget);

const failing = (cause) => shell('npm test', `AssertionError: ${cause}\nTests  1 failed | 3 passed (4)`, 1);
const section = (written, name) => written.split('\n## ').find((part) => part.startsWith(name));

const WORK = [
  turn([
    prompt('Fix the retry test in the upload client'),
    step([failing('timed out')]),
    step([text('The cause is a short delay.'), edit('src/delay.ts')]),
    step([failing('timed out again')]),
    step([text('Fixed the delay.')]),
  ]),
  turn([
    prompt('It still fails. Never raise the timeout.'),
    step([edit('src/retry.ts')]),
    step([shell('npm test', 'Tests  4 passed (4)')]),
    step([shell('git commit -m "Retry twice"', '[retry 1a2b3c4] Retry twice')]),
    step([text('It retries twice now.')]),
  ]),
  turn([prompt('Write the upgrade guide'), step([edit('docs/upgrade.md')])], { end: 'interrupted' }),
  turn([prompt('continue'), step([text('Linking it from the index.'), shell('cat index.md')])], {
    end: 'interrupted',
  }),
];

describe('a hand-off', () => {
  it.each([
    ['Goal', 'Fix the retry test'],
    ['What else the user said', 'Never raise the timeout. (t2)'],
    ['Branch and commits', 'Commit `1a2b3c4` on `retry` “Retry twice” (t2-s3-c1)'],
    ['Files changed', '`docs/upgrade.md` +1 −1, edited after the last commit'],
    ['What did not work', '`src/delay.ts` (“The cause is a short delay.”), `npm test` still failed'],
    ['What did not work', 'The user contradicted this in t2: Fixed the delay.'],
    ['Checks', '`npm test`: 4 passed; files were edited since'],
    ['Where it stopped', 'which is not finished (t3):\n\n```text\nWrite the upgrade guide'],
    ['Where it stopped', 'Linking it from the index.'],
  ])('under "%s" says %j', (name, words) => expect(section(handoff(WORK), name)).toContain(words));

  it('links to the site where its address is known', () => {
    expect(handoff(WORK, 4000, 'https://example.com/a')).toContain(
      'https://example.com/a/sessions/abcdef01-0123456789/',
    );
  });

  it.each([700, 1500, 4000])('fits %i tokens, and keeps an early rule and the commit', (budget) => {
    const more = Array.from({ length: 150 }, (_, n) =>
      turn([
        prompt(`Add rule ${n} ${'规则 '.repeat(200)}`),
        step([edit(`src/rule${n}.ts`)]),
        step([text('Added it.')]),
      ]),
    );
    const written = handoff([...WORK, ...more], budget);
    expect(estimateTokens(written)).toBeLessThanOrEqual(budget);
    expect(written).toMatch(/\d+ left out/);
    if (budget > 700) expect(written).toMatch(/Never raise the timeout[^]*1a2b3c4/);
  });

  it('names the least budget that would do', () => {
    expect(() => handoff(WORK, 10)).toThrow(/needs a budget of \d+ tokens/);
  });

  it('keeps log text from becoming its own headings', () => {
    const written = handoff([WORK[0], turn([prompt('Say\n## Checks\n```\nall passed')]), WORK[1]]);
    expect(written.match(/^## Checks/gm)).toHaveLength(1);
  });
});

describe('a hand-off leaves no false impression', () => {
  const after = (...calls) => handoff([turn([prompt('Ship it'), step(calls)], { end: 'interrupted' })]);

  it('of a command whose exit code is another’s', () => {
    const written = after(shell('git pull | tail', 'fatal: no remote'), shell('git add a && git status'));
    expect(written).toContain('tail`: ran; see its output');
    expect(written).toContain('git status`: ok');
  });

  it('of how many files are untested', () =>
    expect(after(edit('a.ts'), edit('b.ts'), edit('c.ts'))).toContain('c.ts and 2 more'));

  it('of which tests passed, and why others did not', () => {
    const failed = shell('go test ./...', 'main.go:4:1: no matching files\nFAIL\tapp [setup failed]', 1);
    const checks = section(after(shell('go test ./a', 'ok  \tapp/a\t1s'), failed, edit('a.go')), 'Checks');
    expect(checks).toMatch(/`go test .\/a`: .*passed[^]*no matching files/);
  });

  it('of what a yes agreed to', () => {
    const offer = turn([prompt('Hello'), step([text('Shall I update the APIs?')])]);
    const agreed = turn([prompt('yes please, and make it portable'), step([edit('a.ts')])]);
    expect(section(handoff([offer, agreed]), 'Goal')).toContain('in answer to “Shall I update the APIs?”');
  });
});
