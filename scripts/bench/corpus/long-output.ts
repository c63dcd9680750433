import { writeFileSync } from 'node:fs';
import { writeClaudeCode } from '../../demo/claude-code.ts';
import { shell } from '../../demo/scenario.ts';
import { Dice } from './dice.ts';

/** Writes a log whose one command prints about `length` characters of a server's log. */
export function writeLongOutput(file: string, length: number): void {
  const dice = new Dice('long output');
  let output = '';
  while (output.length < length)
    output += `INFO request ${dice.below(2 ** 30).toString(16)} for /home/dev/api/page${dice.below(5000)}.html took ${dice.below(900)} ms\n`;
  const [log = ''] = writeClaudeCode({
    agent: 'claude-code',
    person: 'dev',
    cwd: '/home/dev/api',
    title: 'Read the server log',
    start: '2026-01-01T09:00:00Z',
    model: 'claude-sonnet-4-5',
    turns: [{ prompt: 'Why is it slow?', steps: [{ calls: [shell('Log', 'cat server.log', output)] }] }],
  });
  writeFileSync(file, log);
}
