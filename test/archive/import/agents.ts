// One row for each agent. The store's property tests run on every row.
import * as claude from '../../ingest/readers/claude-code/logs.ts';
import * as codex from '../../ingest/readers/codex/logs.ts';
import * as copilot from '../../ingest/readers/copilot-cli/logs.ts';
import * as dsh from '../../ingest/readers/dsh/logs.ts';
import * as gemini from '../../ingest/readers/gemini-cli/logs.ts';
import * as opencode from '../../ingest/readers/opencode/logs.ts';
import * as pi from '../../ingest/readers/pi/logs.ts';

export interface AgentLogs {
  agent: string;
  /** Where the log of session `n` goes. */
  fileOf(n: number): string;
  /** Session `n` with a turn for each word, which only that turn says. It grows by lines as words are added. */
  logOf(n: number, words: string[]): string;
}

const hex = (n: number) => String(n).padStart(8, '0');

const imageOf = (word: string) => ({
  type: 'image',
  source: { ...claude.image.source, data: btoa(atob(claude.PNG) + word) },
});

const claudeTurn = (word: string, index: number) => [
  // Commands stand alone, or join the turn before, until something answers them.
  ...(index === 0 ? [claude.slash('clear'), claude.user('<bash-input>npm test</bash-input>')] : []),
  index % 2 === 1
    ? claude.slash('review', word)
    : claude.user([{ type: 'text', text: `Trim ${word}` }, imageOf(word)]),
  claude.assistant([{ type: 'thinking', thinking: `About ${word}` }], { id: `msg_a${index}` }),
  ...[1, 2].map((call) =>
    claude.use(`toolu_${index}${call}`, 'Bash', { command: `cat ${word}${call}` }, { id: `msg_a${index}` }),
  ),
  ...[1, 2].map((call) => claude.result(`toolu_${index}${call}`, `printed ${word}${call}`)),
  claude.say(`Trimmed ${word}.`, { id: `msg_b${index}`, stop_reason: 'end_turn' }),
];

const codexTurn = (n: number) => (word: string, index: number) =>
  codex.turn(
    codex.uuid(n * 100 + index),
    `Trim ${word}`,
    codex.item('reasoning', { summary: [{ type: 'summary_text', text: `About ${word}` }] }),
    ...[1, 2, 3].map((call) => codex.call(`c${index}${call}`, 'exec_command', { cmd: `cat ${word}${call}` })),
    ...[1, 2, 3].map((call) => codex.output(`c${index}${call}`, `printed ${word}${call}`)),
    codex.say(`Trimmed ${word}.`),
    codex.tokens(index + 1, 1),
  );

const dshTurn = (word: string, index: number) =>
  dsh.turn(
    index + 1,
    [dsh.user(`Trim ${word}`), ...dsh.tool('bash', { command: `cat ${word}` }, `printed ${word}`)],
    [dsh.assistant([{ type: 'reasoning', text: `About ${word}` }, dsh.text(`Trimmed ${word}.`)])],
  );

const geminiTurn = (word: string) => [
  gemini.user(`Trim ${word}`),
  ...[1, 2].map((call) =>
    gemini.tool('run_shell_command', { command: `cat ${word}${call}` }, `Output: printed ${word}${call}`),
  ),
  gemini.reply(`Trimmed ${word}.`, { thoughts: [{ description: `About ${word}` }] }),
];

const piTurn = (word: string) => [
  pi.user(`Trim ${word}`),
  ...pi.tool('bash', { command: `cat ${word}` }, `printed ${word}`),
  pi.reply([{ type: 'thinking', thinking: `About ${word}` }, pi.text(`Trimmed ${word}.`)]),
];

const copilotTurn = (word: string) => [
  copilot.user(`Trim ${word}`),
  ...copilot.tool('bash', { command: `cat ${word}` }, `printed ${word}`),
  ...copilot.reply(`Trimmed ${word}.`, { reasoningText: `About ${word}` }),
];

const opencodeTurn = (word: string) => [
  opencode.user(`Trim ${word}`),
  opencode.tool('bash', { command: `cat ${word}` }, `printed ${word}`),
  opencode.reply([{ type: 'reasoning', text: `About ${word}` }, opencode.text(`Trimmed ${word}.`)]),
];

export const AGENTS: AgentLogs[] = [
  {
    agent: 'claude-code',
    fileOf: (n) => `${n}.jsonl`,
    logOf: (n, words) =>
      claude.log(words.map(claudeTurn), { sessionId: `${hex(n)}-2222-4333-8444-555555555555` }, `${n}-`),
  },
  {
    agent: 'codex',
    fileOf: (n) => codex.nameOf(codex.uuid(n)),
    logOf: (n, words) => codex.rollout({ id: codex.uuid(n) }, words.map(codexTurn(n))),
  },
  {
    agent: 'dsh',
    fileOf: (n) => `${n}/session.v4.jsonl`,
    logOf: (n, words) => dsh.log(words.flatMap(dshTurn), { id: `session-${hex(n)}` }),
  },
  {
    agent: 'gemini-cli',
    fileOf: (n) => `${n}.jsonl`,
    logOf: (n, words) => gemini.log(words.flatMap(geminiTurn), { sessionId: hex(n) }),
  },
  {
    agent: 'pi',
    fileOf: (n) => `${n}.jsonl`,
    logOf: (n, words) => pi.log(words.flatMap(piTurn), { id: hex(n) }),
  },
  {
    agent: 'copilot-cli',
    fileOf: (n) => `${n}/events.jsonl`,
    logOf: (n, words) => copilot.log(words.flatMap(copilotTurn), { sessionId: hex(n) }),
  },
  {
    agent: 'opencode',
    fileOf: (n) => `${n}.json`,
    logOf: (n, words) =>
      opencode.exported(words.flatMap(opencodeTurn), { id: `ses_${hex(n)}`, directory: `/work/${n}` }),
  },
];

export const agentNamed = (name: string) => AGENTS.find(({ agent }) => agent === name)!;

export const wordsOf = (n: number, turns: number) =>
  Array.from({ length: turns }, (_, index) => `wick${n}x${index + 1}z`);

export const linesOf = (log: string) => log.match(/.*\n/g)!;

export const DAMAGED_LINE = '{"broken\n';
