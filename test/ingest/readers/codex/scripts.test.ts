import { describe, expect, it } from 'vitest';
import { withoutMarks } from '../../../../src/ingest/readers/codex/markup.ts';
import { namedCalls } from '../../../../src/ingest/readers/codex/script-calls.ts';
import { callsIn, entriesOf } from '../facts.ts';
import { ask, call, completed, custom, output, read, say, turn, userItem } from './logs.ts';

const printed = (id: string, headline: string, ...parts: string[]) =>
  output(
    id,
    [`${headline}\nWall time 1 seconds\nOutput:\n`, ...parts].map((text) => ({ type: 'input_text', text })),
  );
const script = (id: string, code: string, ...parts: string[]) => [
  custom(id, 'exec', code),
  printed(id, 'Script completed', ...parts),
];
const nestedIn = (...records: object[]) =>
  callsIn(read(turn('a', 'Go', ...records))).flatMap(({ nested = [] }) => nested);
const exec = (command: string) => `await tools.exec_command({cmd: '${command}'})`;

describe('the text of a script', () => {
  it.each([
    ['const dir = "src"; await tools.exec_command({cmd: `ls ${dir}`})', ['ls src']],
    ['await Promise.all(["a", "b"].map((cmd) => tools.exec_command({cmd})))', ['a', 'b']],
    ['for (const [, cmd] of [[1, "a"], [2, "b"]]) await tools.exec_command({cmd})', ['a', 'b']],
    [`// ${exec('a')}\ntext("${exec('b')}")`, []],
    [`if (x) ${exec('a')}; x && ${exec('b')}; ${exec('c')}`, ['c']],
    [`if (x) throw 1; ${exec('a')}`, []],
    ['let cmd = "a"; cmd = next(); await tools.exec_command({cmd})', [undefined]],
    ['not ( a script', []],
  ])('%s', (code, commands) => {
    const sure = namedCalls(code).filter(({ isSure }) => isSure);
    expect(sure.map(({ input }: any) => input.cmd)).toEqual(commands);
  });

  it('is given up where its values would grow without bound', () => {
    const doublings = Array.from({ length: 60 }, (_, n) => `const a${n + 1} = [a${n}, a${n}];`);
    expect(namedCalls(`const a0 = 'x'; ${doublings.join('')} tools.exec_command(a60)`)).toEqual([]);
  });
});

describe('commands that no event tells of', () => {
  const patch = `await tools.apply_patch(${JSON.stringify('*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch')})`;

  it('get the results that were printed, in order', () => {
    const results = [1, 0].map((code) => JSON.stringify({ exit_code: code, output: `out ${code}` }));
    expect(
      nestedIn(script('s', `${patch}; text(${exec('a')}); text(${exec('b')})`, ...results)),
    ).toMatchObject([
      { status: 'ok', card: { kind: 'edit' } },
      { card: { command: 'a', exitCode: 1 }, output: 'out 1' },
      { card: { command: 'b', exitCode: 0 }, output: 'out 0' },
    ]);
  });

  it('get no output that could be another’s', () => {
    const nested = nestedIn(script('s', `${exec('a')}; ${exec('b')}`, 'mixed'));
    expect(nested.map(({ output }) => output)).toEqual(['', '']);
  });

  it('stop at a call that failed', () => {
    const failure = printed(
      's',
      'Script failed',
      'Script error:\napply_patch verification failed: no such file',
    );
    expect(nestedIn(custom('s', 'exec', `${patch}; ${exec('make')}`), failure)).toMatchObject([
      { status: 'failed' },
    ]);
  });

  it('are followed through a wait, and through a job id printed in any form', () => {
    expect(
      nestedIn(
        custom('s', 'exec', exec('cargo test')),
        printed('s', 'Script running with cell ID 4'),
        call('w', 'wait', { cell_id: '4' }),
        printed('w', 'Script completed', 'Compiling\nSESSION=71'),
        script('p', 'await tools.write_stdin({session_id: 71})', 'test result: ok'),
      ),
    ).toMatchObject([
      { card: { job: '71', running: true } },
      { card: { command: 'cargo test', job: '71' }, output: 'test result: ok' },
    ]);
  });

  it('take an event that comes during a later script', () => {
    const ended = completed('CommandExecution', {
      id: 'exec-1',
      command: ['sh', '-c', 'make'],
      exit_code: 2,
    });
    const nested = nestedIn(script('s', exec('make')), custom('t', 'exec', 'text(1)'), ended);
    expect(nested).toMatchObject([{ card: { command: 'make', exitCode: 2 } }]);
  });
});

it.each([
  ['Nine. \ue200cite\ue202turn1view0\ue201 Next', 'Nine. Next'],
  ['Ask \ue200entity\ue202["company","Acme","maker"]\ue201.', 'Ask Acme.'],
  ['See :codex-file-citation{path="a.pdf"}.', 'See `a.pdf`.'],
  [
    '::code-comment{title="T" body="Use \\"x}\\"" file="a.js" start=4 priority=1}',
    '**T** `a.js:4`\n\nUse "x}"',
  ],
  [
    'Done\n\n::git-push{cwd="/a"}\n::git-create-pr{cwd="/a" url="https://example.com/1"}',
    'Done\n\n\nhttps://example.com/1',
  ],
  [
    '```css\n::view-transition{top:0}\n```\n`:codex-x{}`',
    '```css\n::view-transition{top:0}\n```\n`:codex-x{}`',
  ],
])('shows what the marks in %j say', (reply, plain) => expect(withoutMarks(reply)).toBe(plain));

it('keeps what comes with a request, and what Codex writes in the user’s role', () => {
  const request =
    '# Files mentioned by the user:\n\n## a.png: /tmp/a.png\n\n# Diff comments:\nToo dark\n\n## My request:\nFix';
  expect(
    entriesOf(read(ask(request), userItem('<new_wrapper>Words</new_wrapper>'), say('Ok'))),
  ).toMatchObject([
    { type: 'context', text: '# Diff comments:\nToo dark' },
    { type: 'prompt', text: 'Fix', files: ['a.png'] },
    { type: 'context', text: '<new_wrapper>Words</new_wrapper>' },
    { type: 'step' },
  ]);
});

it('answers calls that share an id in order', () => {
  const records = [
    call('c', 'lookup', { n: 1 }),
    call('c', 'lookup', { n: 2 }),
    output('c', 'one'),
    output('c', 'two'),
  ];
  expect(callsIn(read(turn('a', 'Go', ...records))).map(({ output: text }) => text)).toEqual(['one', 'two']);
});
