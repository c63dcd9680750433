// The searchable text of a tool call.
import { filePath, type Folders } from '../file-path.ts';
import type { ToolCard } from '../../model/card.ts';
import { joinPath } from '../journal/shell/paths.ts';
import { changesOf } from '../../model/changes.ts';
import { shownOutput } from '../../model/shown-output.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Kind } from './format.ts';

export type TextOfKind = [kind: Kind, text: string | undefined, path?: string];

const lines = (texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n');

/** Has the whole path, so that any tail of it matches. */
export function filePiece(kind: 'change' | 'read', file: string, folders: Folders): TextOfKind {
  const path = filePath(file, folders);
  return [kind, joinPath(folders.root ?? folders.cwd ?? '', path), path];
}

function valuesOf(input: unknown): string {
  const values: string[] = [];
  JSON.stringify(input, (_, value: unknown) => {
    if (typeof value === 'string' || typeof value === 'number') values.push(String(value));
    return value;
  });
  return lines(values);
}

function changePieces(card: ToolCard, done: boolean, folders: Folders): TextOfKind[] {
  return changesOf(card).flatMap(({ path, movedTo, hunks }): TextOfKind[] => [
    ...[path, movedTo].flatMap((file) => (file ? [filePiece(done ? 'change' : 'read', file, folders)] : [])),
    ['diff', lines(hunks.map(({ text }) => text)).replace(/^[-+ ]/gm, '')],
  ]);
}

function cardPieces({ card, status, tool, input }: ToolCall, folders: Folders): TextOfKind[] {
  switch (card.kind) {
    case 'shell':
      return [
        [card.followUp ? 'tool' : 'command', card.command],
        ['tool', lines([card.description, card.stdin])],
      ];
    case 'read':
      return [filePiece('read', card.path, folders)];
    case 'edit':
      return changePieces(card, status === 'ok', folders);
    case 'write':
      return [...changePieces(card, status === 'ok', folders), ['diff', card.hunks && card.content]];
    case 'search':
      return [
        ['tool', lines([card.pattern, card.path])],
        ['output', lines((card.hits ?? []).map(({ path, text }) => (text ? `${path}: ${text}` : path)))],
      ];
    case 'web':
      return [
        ['tool', lines([card.query, card.url])],
        ['output', valuesOf(card.results)],
      ];
    case 'todo':
      return [['plan', lines(card.items.map(({ text }) => text))]];
    case 'question':
      return [['question', valuesOf(card.questions)]];
    case 'plan':
      return [['plan', card.plan]];
    case 'delegate':
      return [['tool', lines([card.description, card.role, card.prompt])]];
    case 'script':
      return [['tool', lines([card.description, card.code])]];
    case 'generic':
      return [['tool', lines([tool, valuesOf(input)])]];
  }
}

export const callPieces = (call: ToolCall, folders: Folders): TextOfKind[] => [
  ...cardPieces(call, folders),
  ['output', shownOutput(call)],
  ['tool', call.approval?.reason],
];
