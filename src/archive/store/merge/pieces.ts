// The smallest things that a log records, known by their kind and time: neither masks nor another reader change those.
import type { Image } from '../../../model/primitives.ts';
import type { Block } from '../../../model/step.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import { placedCalls } from '../../../model/walk.ts';

export interface Piece {
  kind: string;
  /** Zero where the log records no time. */
  at: number;
  /** Unlike `at`, this stays the same while a step's message is still being written. */
  since: number;
  holder: Entry | Block;
  /** Words of a person, the model or a tool, as against what a reader may or may not make a note of. */
  isWork: boolean;
}

const ASIDES = new Set<Piece['holder']['type']>(['context', 'notice', 'step']);

export function piecesOf(turn: Turn): Piece[] {
  const pieces: Piece[] = [];
  const add = (kind: string, holder: Piece['holder'], at: number = 0, since: number = at): number =>
    pieces.push({ kind, at, since, holder, isWork: !ASIDES.has(holder.type) });
  for (const entry of turn.entries) {
    if (entry.type === 'gap') continue;
    const since = entry.type === 'step' ? entry.startedAt : undefined;
    const at = entry.at ?? since;
    add(entry.type, entry, at, since);
    if (entry.type === 'command' && entry.output) add('output', entry, at);
    if (entry.type === 'compaction' && entry.summary) add('summary', entry, at);
    if (entry.type !== 'step') continue;
    for (const block of entry.blocks) if (block.type !== 'call') add(block.type, block, at, since);
    for (const attempt of entry.attempts ?? [])
      for (const block of attempt.blocks) if (block.type === 'reasoning') add(block.type, block, attempt.at);
  }
  for (const { call, step } of placedCalls(turn)) {
    add(`call ${call.tool}`, call, call.startedAt ?? step.at);
    if (call.output || call.status === 'ok') add('result', call, call.endedAt);
  }
  return pieces;
}

/** By a key that the same piece has in every copy. */
export function keyedPieces(turns: Turn[]): Map<string, Piece> {
  const counts = new Map<string, number>();
  const keyed = new Map<string, Piece>();
  for (const piece of turns.flatMap(piecesOf)) {
    const key = `${piece.kind}@${piece.since}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    keyed.set(`${key}#${counts.get(key)}`, piece);
  }
  return keyed;
}

/** Pairs each entry and block of `turns` with the same one in `others`. */
export function counterparts(turns: Turn[], others: Turn[]): Map<Piece['holder'], Piece['holder']> {
  const known = keyedPieces(others);
  const pairs = new Map<Piece['holder'], Piece['holder']>();
  for (const [key, { holder }] of keyedPieces(turns)) {
    const other = known.get(key)?.holder;
    if (other && !pairs.has(holder)) pairs.set(holder, other);
  }
  return pairs;
}

export function imagesIn(holder: Piece['holder']): Image[] {
  if (holder.type === 'image') return [holder.image];
  return ('images' in holder && holder.images) || [];
}

export const gapsIn = (turns: Turn[]): number =>
  turns.flatMap(({ entries }) => entries).filter(({ type }) => type === 'gap').length;
