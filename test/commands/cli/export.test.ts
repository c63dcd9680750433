import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { FORMATS } from '../../../src/analysis/export/choices.ts';
import { run, succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { log, say, user } from '../../ingest/readers/claude-code/logs.ts';
import { idOf, write, writeLog } from '../../team.ts';

const folder = scratch();
const read = (...path: string[]) => readFileSync(join(folder, ...path), 'utf8');
const exportOne = (...args: string[]) => succeed(folder, 'export', idOf(1), ...args);

beforeAll(() => {
  writeLog(folder, 1, { turns: 3 });
  writeLog(folder, 2);
  succeed(folder, 'build', 'logs', '--no-search');
});

test('prints what the site offers for download, and what the log itself gives', () => {
  expect(exportOne()).toBe(read('dist/sessions', idOf(1), 'session.md'));
  expect(exportOne('--output', '-')).toBe(exportOne());
  expect(exportOne('--format', 'json')).toBe(read('dist/sessions', idOf(1), 'session.json'));
  expect(succeed(folder, 'export', 'logs/1.jsonl')).toBe(read('dist/sessions', idOf(1), 'session.md'));
  expect(read('dist/llms.txt')).toContain(`[Trim wick1x1z please](sessions/${idOf(1)}/session.md)`);
});

test('names a file from the title, and never overwrites one', () => {
  const printed = [exportOne('--output', 'out/'), exportOne('--output', 'out')];
  expect(printed.map((path) => path.trim())).toEqual([
    join('out', 'trim-wick1x1z-please.md'),
    join('out', 'trim-wick1x1z-please-2.md'),
  ]);
  write(folder, 'out/mine.json', 'mine');
  exportOne('--output', 'out/mine.json');
  expect(read('out/mine.json')).toBe('mine');
  expect(JSON.parse(read('out/mine-2.json')).stats.turns).toBe(3);
  expect(readdirSync(join(folder, 'out'))).toHaveLength(4);
});

test('writes a review pack to a folder or a ZIP', () => {
  const review = (...args: string[]) => succeed(folder, 'review', idOf(1), ...args).trim();
  expect(review('--output', 'pack', '--focus', 'the wick', '--window', '2')).toBe('pack');
  expect(review('--output', 'pack')).toBe(join('pack', 'trim-wick1x1z-please-review'));
  expect(read('pack/REVIEW.md')).toMatch(/the wick[^]*\| 1 \| 1-2 \|[^]*\| 2 \| 3 \|/);
  const zip = unzipSync(readFileSync(join(folder, review('--output', 'pack.zip'))));
  expect(Object.keys(zip)).toEqual(
    ['REVIEW.md', 'transcript.md'].map((name) => `trim-wick1x1z-please-review/${name}`),
  );
});

test.each(FORMATS)(
  'a log exported as %s is redacted, cannot steer a terminal, and leaves nothing behind',
  (format) => {
    const elsewhere = scratch();
    const secret = `ghp_${randomBytes(18).toString('hex')}`;
    write(
      elsewhere,
      'raw',
      log([user(`Use ${secret} in /home/mira/lamp`), say('Done \u001b]0;owned\u0007\u009b2J')]),
    );
    const output = succeed(elsewhere, 'export', 'raw', '--format', format);
    expect(output).toContain('GitHub token');
    expect(output).not.toMatch(new RegExp(`${secret}|/home/mira|[\u001b\u0007\u009b]`));
    expect(readdirSync(elsewhere)).toEqual(['raw']);
  },
);

test.each([
  [['nosuch'], /No session matches.*sessionbook list/],
  [['0000000'], /ambiguous.*Give more of the id/],
  [[idOf(1), '--turns', '2-9'], /no turn 9.*has turns 1-3/],
  [[idOf(1), '--view', 'reasoning'], /recorded no reasoning.*Choose the view/],
  [[idOf(1), '--format', 'pdf'], /markdown, html, json, jsonl, text/],
  [[idOf(1), '--output', 'x.pdf'], /no PDF export.*\.html/],
  [[idOf(1), '--with', 'prompts'], /Add --view reasoning/],
  [[idOf(1), '--output', 'logs/1.jsonl/x.md'], /not a directory\)\. Choose another place/],
  [['logs/none.jsonl'], /does not exist/],
  [['logs/'], /holds 2 sessions/],
])('export %j says what to do', (args, message) => {
  expect(run(folder, 'export', ...args)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test.each([
  ...(process.platform === 'linux' ? ['/proc/x/y.md', '/proc/y.md', '/proc/x/y/'] : []),
  'logs/1.jsonl/x/y.md',
])('says at once that %s cannot be written', (output) => {
  for (const command of ['export', 'review']) {
    const { status, stderr } = run(folder, command, idOf(1), '--output', output);
    expect(status).toBe(1);
    expect(stderr).toMatch(/Cannot write in .*Choose another place with --output/);
  }
});
