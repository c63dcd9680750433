// A session for each place where a log's text can stand.
import type { ToolCard } from '../../../src/model/card.ts';
import type { ToolCall } from '../../../src/model/step.ts';
import type { Entry } from '../../../src/model/turn.ts';
import { call, edit, prompt, reasoning, session, shell, step, text, turn } from '../../builders.ts';

const inEntry = (entry: Entry) => session([turn([entry])]);
const inCard = (card: ToolCard, more: Partial<ToolCall> = {}) => inEntry(step([call(card, more)]));
const inCall = (more: Partial<ToolCall>) => inCard({ kind: 'generic' }, more);
const signed = (sign: string, value: string) => sign + value.replaceAll('\n', `\n${sign}`);
const media = `${'a'.repeat(64)}.png`;

export const PLACES: Record<string, (value: string) => ReturnType<typeof session>> = {
  'the title': (title) => session([], { title }),
  'the branch and remote': (branch) => session([], { branch, repository: branch }),
  'unknown events': (name) => session([], { unknown: { [name]: 1 } }),
  'a prompt': (value) => inEntry(prompt(value)),
  'attachments’ names': (name) => inEntry(prompt('see', { files: [name], images: [{ name, media }] })),
  'a command': (value) => inEntry({ type: 'command', kind: 'shell', text: value, output: value }),
  'a report': (value) => inEntry({ type: 'report', label: value, text: value }),
  'kept context': (value) => inEntry({ type: 'context', topic: 'hook', label: value, text: value }),
  'a compaction': (summary) => inEntry({ type: 'compaction', summary }),
  'an error': (error) => session([turn([{ type: 'notice', kind: 'error', text: error }], { error })]),
  reasoning: (value) => inEntry(step([reasoning(value)])),
  'a reply': (value) => inEntry(step([text(value)])),
  'a failed attempt': (value) =>
    inEntry(step([], { attempts: [{ blocks: [{ type: 'text', text: value }] }] })),
  arguments: (value) => inCall({ input: { type: { id: [value] } } }),
  'arguments as lines': (value) => inCall({ input: { lines: value.split('\n') } }),
  'arguments’ keys': (value) => inCall({ input: { [value]: true } }),
  'arguments as text': (input) => inCall({ input }),
  'a shell call': (value) => inEntry(step([shell(value, value)])),
  'a nested call': (value) =>
    inCard({ kind: 'script', code: 'run()', language: 'js' }, { nested: [shell(value)] }),
  'an approval': (reason) => inCall({ approval: { outcome: 'denied', reason } }),
  'a file name': (path) => inCard({ kind: 'read', path }),
  'a written file': (content) => inCard({ kind: 'write', path: 'a', content }),
  'added lines': (value) => inEntry(step([edit('a', signed('+', value))])),
  'removed lines': (value) => inEntry(step([edit('a', signed('-', value))])),
  'search hits': (value) =>
    inCard({
      kind: 'search',
      pattern: '.',
      hits: value.split('\n').map((line) => ({ path: 'a', text: line })),
    }),
  'web results': (snippet) => inCard({ kind: 'web', results: [{ url: 'https://a.example', snippet }] }),
  'a todo': (value) => inCard({ kind: 'todo', items: [{ text: value, status: 'done' }] }),
  'an answer': (value) =>
    inCard({ kind: 'question', questions: [{ question: '?', options: [], answers: [value] }] }),
};

/** One session with `value` in all places. */
export const fullSession = (value: string) =>
  session(
    Object.values(PLACES).flatMap((plant) => plant(value).turns),
    { title: value },
  );
