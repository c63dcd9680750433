// The card for a call, from its arguments alone.
import type { CardOf, ToolCard } from '../../../model/card.ts';
import { genericCard, questionCard, todoCard } from '../cards.ts';
import { diffHunks } from '../diffs.ts';
import { asNumber, asObject, asObjects, asString, flag, type JsonObject } from '../json.ts';

/** Undefined when the arguments lack what the card needs. */
type CardMaker = (input: JsonObject) => ToolCard | undefined;

/** A maker for tools that need the text argument `key`. */
const needing =
  (key: string, make: (value: string, input: JsonObject) => ToolCard): CardMaker =>
  (input) => {
    const value = asString(input[key]);
    return value === undefined ? undefined : make(value, input);
  };

const shell = needing('command', (command, { description }) => ({
  kind: 'shell',
  command,
  description: asString(description),
}));

const search = needing('pattern', (pattern, { path }) => ({ kind: 'search', pattern, path: asString(path) }));

const webSearch = needing('query', (query) => ({ kind: 'web', query }));

const webFetch = needing('url', (url) => ({ kind: 'web', url }));

function edit(path: string, edits: JsonObject[]): CardOf<'edit'> {
  const hunks = edits.flatMap((one) =>
    diffHunks(asString(one.old_string) ?? '', asString(one.new_string) ?? ''),
  );
  return { kind: 'edit', changes: [{ path, action: edits[0]?.old_string === '' ? 'add' : 'update', hunks }] };
}

const delegate: CardMaker = (input) => ({
  kind: 'delegate',
  description: asString(input.description),
  prompt: asString(input.prompt),
  role: asString(input.subagent_type),
  background: flag(input.run_in_background),
  followUp: flag(input.resume),
});

const MAKERS = new Map<string, CardMaker>([
  ['Bash', shell],
  ['PowerShell', shell],
  ['Monitor', shell],
  ['Read', needing('file_path', (path, { offset }) => ({ kind: 'read', path, startLine: asNumber(offset) }))],
  ['Edit', needing('file_path', (path, input) => edit(path, [input]))],
  ['MultiEdit', needing('file_path', (path, { edits }) => edit(path, asObjects(edits)))],
  ['NotebookEdit', needing('notebook_path', (path, input) => edit(path, [{ new_string: input.new_source }]))],
  [
    'Write',
    needing('file_path', (path, { content }) => ({ kind: 'write', path, content: asString(content) ?? '' })),
  ],
  ['Glob', search],
  ['Grep', search],
  ['LS', needing('path', (path) => ({ kind: 'search', pattern: '', path }))],
  ['WebSearch', webSearch],
  ['web_search', webSearch],
  ['WebFetch', webFetch],
  ['web_fetch', webFetch],
  ['TodoWrite', ({ todos }) => (Array.isArray(todos) ? todoCard(todos, 'content') : undefined)],
  ['ExitPlanMode', ({ plan }) => ({ kind: 'plan', plan: asString(plan) ?? '' })],
  ['exit_plan_mode', needing('plan', (plan) => ({ kind: 'plan', plan }))],
  ['AskUserQuestion', questionCard],
  ['Task', delegate],
  ['Agent', delegate],
  ['Workflow', needing('script', (code) => ({ kind: 'script', code, language: 'javascript' }))],
]);

export const cardOf = (tool: string, input: unknown): ToolCard =>
  MAKERS.get(tool)?.(asObject(input)) ?? genericCard(input);
