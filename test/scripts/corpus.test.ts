import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/sources.mjs';
import { discoverLogs, readGroup } from '../../src/ingest/readers/index.ts';
import { scratch } from '../folders.ts';

function generate(...args: string[]) {
  const [out, text] = [scratch(), join(ROOT, 'node_modules/@types/node')];
  execFileSync(process.execPath, [
    join(ROOT, 'scripts/bench/corpus/generate.ts'),
    '--out',
    out,
    '--text',
    text,
    ...args,
  ]);
  return { out, needles: JSON.parse(readFileSync(join(out, 'needles.json'), 'utf8')) };
}

it.each(['claude-code', 'dsh'])('writes %s logs that read cleanly, each with its own needles', (format) => {
  const { out, needles } = generate('--format', format, '--sessions', '4');
  const read = discoverLogs([out], new Map(), expect.unreachable).map(readGroup);
  expect(read.flatMap(({ problems }) => problems)).toEqual([]);
  const sessions = read.flatMap((result) => result.sessions);
  expect(sessions).toHaveLength(4);
  for (const { id, prompt, tool } of needles)
    for (const word of [prompt, tool])
      expect(sessions.filter((session) => JSON.stringify(session).includes(word))).toMatchObject([
        { sourceId: id },
      ]);

  const later = generate('--format', format, '--sessions', '1', '--first', '3');
  expect(readFileSync(join(later.out, later.needles[0].file))).toEqual(
    readFileSync(join(out, needles[3].file)),
  );
});
