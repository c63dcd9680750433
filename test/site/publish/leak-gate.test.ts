import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesBelow, succeed } from '../../cli.ts';
import { decompressed } from '../../decompressed.ts';
import { scratch } from '../../folders.ts';
import { log, run, say, user } from '../../ingest/readers/claude-code/logs.ts';
import { generator } from '../../ingest/redact/credentials.ts';
import { redactorWith } from '../../ingest/redact/redactor.ts';
import { published, sourceIdOf, write, writeSettings } from '../../team.ts';

const { alnum } = generator(9);
const redact = { words: ['build7.corp.example'], patterns: ['ACME-\\d{6}'] };
const LEAKS = [
  'C:\\Users\\YourName\\AppData',
  '/home/ann/shop',
  '/root/.ssh/config',
  `ghp_${alnum(36)}`,
  'build7.corp.example',
  'ACME-123456',
];
/** What one rendering or another takes out of a text. */
const WRAPPERS = [
  ...['**', '*', '__', '~~', '`', '\r', '\u0007'].map((sign) => [sign, sign]),
  ['[', '](x)'],
  ['<b>', '</b>'],
  ['\u001b]0;x\u0007', '\u001b(B'],
  ['\\', ''],
];

const brokenLeak = fc
  .tuple(fc.constantFrom(...LEAKS), fc.constantFrom(...WRAPPERS), fc.nat(12), fc.nat(12))
  .map(([leak, [open, close], start, length]) =>
    [leak.slice(0, start), open, leak.slice(start, start + length), close, leak.slice(start + length)].join(
      '',
    ),
  );

test('no session fails the build, and no page, download or search text holds what rendering joined', async () => {
  const folder = scratch();
  const texts = [
    'C:\\Users\\**YourName**\\AppData',
    ...(await fc.sample(brokenLeak, { seed: 3, numRuns: 199 })),
  ];
  for (let n = 0; n < 10; n++) {
    const records = texts
      .slice(n * 20, n * 20 + 20)
      .map((text) => [
        user(text),
        ...run('Bash', { command: `echo ${text}` }, text),
        ...run('Edit', { file_path: text, old_string: 'a', new_string: text }, 'The file has been updated.'),
        say(`See ${text} here`, { stop_reason: 'end_turn' }),
      ]);
    write(folder, `logs/${n}.jsonl`, log(records, { sessionId: sourceIdOf(n), cwd: '/srv/lamp' }, `${n}-`));
  }
  writeSettings(folder, { redact });

  succeed(folder, 'build', 'logs');

  expect(published(folder)).toHaveLength(10);
  const { findLeak } = redactorWith(redact);
  const leaking = Object.entries(filesBelow(join(folder, 'dist'))).filter(([, bytes]) =>
    findLeak(decompressed(bytes)),
  );
  expect(leaking.map(([path]) => path)).toEqual([]);
}, 120_000);
