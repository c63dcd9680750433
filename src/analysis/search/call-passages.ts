// The searchable text of a tool call.
import type { ToolCard } from '../../model/card.ts';
import { changesOf, projectPath } from '../../model/changes.ts';
import { shownOutput } from '../../model/shown-output.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Kind } from './format.ts';

export type Piece = [kind: Kind, text: string | undefined, path?: string];

const lines = (texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n');

/** Has the whole path, so that any tail of it matches. */
export function filePiece(kind: 'change' | 'read', file: string, cwd: string | undefined): Piece {
  const path = projectPath(file, cwd);
  const isOutside = !cwd || /^([/~]|[a-z]:)/i.test(path);
  return [kind, isOutside ? path : `${cwd.replaceAll('\\', '/').replace(/\/$/, '')}/${path}`, path];
}

function valuesOf(input: unknown): string {
  const values: string[] = [];
  JSON.stringify(input, (_, value: unknown) => {
    if (typeof value === 'string' || typeof value === 'number') values.push(String(value));
    return value;
  });
  return lines(values);
}

function changePieces(card: ToolCard, done: boolean, cwd: string | undefined): Piece[] {
  return changesOf(card).flatMap(({ path, movedTo, hunks }): Piece[] => [
    ...[path, movedTo].flatMap((file) => (file ? [filePiece(done ? 'change' : 'read', file, cwd)] : [])),
    ['diff', lines(hunks.map(({ text }) => text)).replace(/^[-+ ]/gm, '')],
  ]);
}

function cardPieces({ card, status, tool, input }: ToolCall, cwd: string | undefined): Piece[] {
  switch (card.kind) {
    case 'shell':
      return [
        [card.followUp ? 'tool' : 'command', card.command],
        ['tool', lines([card.description, card.stdin])],
      ];
    case 'read':
      return [filePiece('read', card.path, cwd)];
    case 'edit':
      return changePieces(card, status === 'ok', cwd);
    case 'write':
      return [...changePieces(card, status === 'ok', cwd), ['diff', card.hunks && card.content]];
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

export const callPieces = (call: ToolCall, cwd: string | undefined): Piece[] => [
  ...cardPieces(call, cwd),
  ['output', shownOutput(call)],
  ['tool', call.approval?.reason],
];
