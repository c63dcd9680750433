// Cards from a call's arguments. Each agent has a table that pairs its tools with these makers.
import type { CardOf, ToolCard } from '../../model/card.ts';
import { genericCard, todoCard } from './cards.ts';
import { diffHunks, parsePatch } from './diffs.ts';
import { asNumber, asObject, asString, flag, type JsonObject } from './json.ts';

/** Undefined when the arguments lack what the card needs. Arguments that are plain text come as `text`. */
export type CardMaker = (input: JsonObject) => ToolCard | undefined;

export type CardOfCall = (tool: string, input: unknown) => ToolCard;

/** A tool that is not in the table gets a generic card. */
export function cardsFrom(table: Record<string, CardMaker>): CardOfCall {
  const makers = new Map(Object.entries(table));
  return (tool, input) =>
    makers.get(tool)?.(typeof input === 'string' ? { text: input } : asObject(input)) ?? genericCard(input);
}

/** A maker for tools that need the text argument `key`. */
export const needing =
  (key: string, make: (value: string, input: JsonObject) => ToolCard | undefined): CardMaker =>
  (input) => {
    const value = asString(input[key]);
    return value === undefined ? undefined : make(value, input);
  };

export const shell = (folderKey: string = 'cwd'): CardMaker =>
  needing('command', (command, input) => ({
    kind: 'shell',
    command,
    description: asString(input.description),
    cwd: asString(input[folderKey]),
  }));

export const read = (pathKey: string): CardMaker =>
  needing(pathKey, (path, { offset }) => ({ kind: 'read', path, startLine: asNumber(offset) }));

export const write = (pathKey: string, contentKey: string = 'content'): CardMaker =>
  needing(pathKey, (path, input) => ({ kind: 'write', path, content: asString(input[contentKey]) ?? '' }));

/** Replacing nothing creates the file. */
export function editCard(path: string, edits: [before: unknown, after: unknown][]): CardOf<'edit'> {
  const hunks = edits.flatMap(([before, after]) => diffHunks(asString(before) ?? '', asString(after) ?? ''));
  return { kind: 'edit', changes: [{ path, action: edits[0]?.[0] === '' ? 'add' : 'update', hunks }] };
}

export const edit = (pathKey: string, beforeKey: string, afterKey: string): CardMaker =>
  needing(pathKey, (path, input) => editCard(path, [[input[beforeKey], input[afterKey]]]));

export const patch: CardMaker = (input) => {
  const changes = parsePatch(asString(input.patchText ?? input.input ?? input.text) ?? '');
  return changes.length > 0 ? { kind: 'edit', changes } : undefined;
};

export const search = needing('pattern', (pattern, { path, dir_path }) => ({
  kind: 'search',
  pattern,
  path: asString(path ?? dir_path),
}));

export const list: CardMaker = ({ path, dir_path }) => ({
  kind: 'search',
  pattern: '',
  path: asString(path ?? dir_path),
});

export const webSearch = needing('query', (query) => ({ kind: 'web', query }));

export const webFetch = needing('url', (url) => ({ kind: 'web', url }));

export const todos =
  (textKey: string): CardMaker =>
  ({ todos: items }) =>
    Array.isArray(items) ? todoCard(items, textKey) : undefined;

export const delegate =
  (roleKey: string, resumeKey?: string): CardMaker =>
  (input) => ({
    kind: 'delegate',
    description: asString(input.description),
    prompt: asString(input.prompt),
    role: asString(input[roleKey]),
    background: flag(input.run_in_background || input.background || input.mode === 'background'),
    followUp: flag(resumeKey && input[resumeKey]),
  });

export const script = (codeKey: string): CardMaker =>
  needing(codeKey, (code) => ({ kind: 'script', code, language: 'javascript' }));
