// Writes a corpus of invented logs. A session follows from the seed, its number and the text alone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { Command, InvalidArgumentError, Option } from 'commander';
import { writeClaudeCode } from '../../demo/claude-code.ts';
import { writeDsh } from '../../demo/dsh.ts';
import type { Scenario } from '../../demo/scenario.ts';
import { ROOT } from '../../sources.mjs';
import { Dice } from './dice.ts';
import { type Format, FORMATS, inventSession } from './invent.ts';
import { readLibrary } from './library.ts';

interface Log {
  id: string;
  /** As the agent lays out its own folder. */
  path: string;
  content: string | Uint8Array;
}

const firstRecord = (log: string): { id: string; sessionId: string } =>
  JSON.parse(log.slice(0, log.indexOf('\n')));

const WRITERS: Record<Format, (scenario: Scenario) => Log> = {
  'claude-code'(scenario) {
    const [content = ''] = writeClaudeCode(scenario);
    const id = firstRecord(content).sessionId;
    return { id, path: join(scenario.cwd.replaceAll('/', '-'), `${id}.jsonl`), content };
  },
  dsh(scenario) {
    const [text = ''] = writeDsh(scenario);
    const { id } = firstRecord(text);
    // DSH appends a frame at a time, so half of a log can still be read.
    const frames = text.split(/^(?=\{"type":"step\/start")/m).map((lines) => zstdCompressSync(lines));
    const project = `-${scenario.cwd.replaceAll('/', '-')}--`;
    return { id, path: join(project, id, 'session.v4.jsonl.zstd'), content: Buffer.concat(frames) };
  },
};

function count(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

const { out, sessions, first, turns, seed, text, format } = new Command('generate.ts')
  .requiredOption('--out <dir>', 'where to write the logs and needles.json')
  .option('--sessions <number>', 'how many', count, 200)
  .option('--first <number>', 'the number of the first, to add to an earlier corpus', count, 0)
  .option('--turns <number>', 'in every session; by default a few, with a long tail', count)
  .option('--seed <seed>', 'any text', '1')
  .option('--text <dir>', 'Markdown and code to sample', join(ROOT, 'node_modules'))
  .addOption(new Option('--format <format>').choices(FORMATS).default('claude-code'))
  .parse()
  .opts<{
    out: string;
    sessions: number;
    first: number;
    turns?: number;
    seed: string;
    text: string;
    format: Format;
  }>();

const library = readLibrary(text);
const planted = Array.from({ length: sessions }, (_, index) => {
  const number = first + index;
  const dice = new Dice(`${seed} ${number}`);
  const { scenario, needles } = inventSession(dice, library, { number, format, turnCount: turns });
  const { id, path, content } = WRITERS[format](scenario);
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), content);
  return { id, file: path, ...needles };
});
writeFileSync(join(out, 'needles.json'), JSON.stringify(planted));
