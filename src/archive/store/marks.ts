// What was removed. Marks hold no text, and two people never write different things under one name.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../model/errors.ts';
import { flagSchema, timeSchema } from '../../model/primitives.ts';
import type { Session } from '../../model/session.ts';
import type { Entry, Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import { readText, writeAtomically } from '../../system/files.ts';
import { markNames, removedIds, stateFormat } from './layout.ts';

const turnMarkSchema = z.object({
  number: z.number(),
  uid: z.string().optional(),
  startedAt: timeSchema.optional(),
  endedAt: timeSchema.optional(),
});
const marksSchema = z.object({ withSession: flagSchema, turns: z.array(turnMarkSchema) });

/** Enough to know a turn again, in its own session or in a copy. */
export type TurnOutline = z.infer<typeof turnMarkSchema> & { inherited?: true };

export type SessionOutline = Pick<Session, 'id' | 'parent' | 'forkedFrom'> & { turns: TurnOutline[] };

export const outlineOf = ({ number, uid, startedAt, endedAt, inherited, entries }: Turn): TurnOutline => ({
  number,
  uid,
  startedAt,
  endedAt,
  inherited: inherited ?? entries.find((entry) => entry.inherited)?.inherited,
});

/** Copies of a turn keep its uid or, where the agent gives none, its start. */
export const turnKey = ({ uid, startedAt }: Pick<Turn, 'uid' | 'startedAt'>): string | number | undefined =>
  uid ?? startedAt;

export const sessionOutline = ({ id, turns }: Session): SessionOutline => ({
  id,
  turns: turns.map(outlineOf),
});

/** Those that the turns started themselves, and not the ones that they only wrote to or copied. */
export const subagentsOf = (turns: Turn[]): string[] =>
  turns
    .filter(({ inherited }) => !inherited)
    .flatMap(placedCalls)
    .flatMap(({ step, call: { card, subagents = [] } }) =>
      step.inherited || (card.kind === 'delegate' && card.followUp) ? [] : subagents,
    );

/** `withSession` ties the marks to the session's own, so that deleting that one undoes the removal. */
export function markTurns(storeDir: string, id: string, turns: TurnOutline[], withSession?: true): void {
  if (turns.length === 0) return;
  const text = `${JSON.stringify(marksSchema.parse({ withSession, turns }))}\n`;
  stateFormat(storeDir);
  const name = `${id}.${hash('sha256', text).slice(0, 8)}.json`;
  writeAtomically(join(storeDir, 'removed', name), text, { durable: true });
}

function readMarks(path: string): z.infer<typeof marksSchema> {
  try {
    return marksSchema.parse(JSON.parse(readText(path)));
  } catch {
    // A mark that cannot be read stops the command, or the removed text would be published again.
    throw new UserError(`${path} is damaged. Restore it from git, or delete it to undo the removal.`);
  }
}

/** Damage or another reader can give a turn a new id, or make two of it. */
function isWithin({ number, uid, startedAt = NaN }: TurnOutline, mark: TurnOutline): boolean {
  if (startedAt > (mark.startedAt ?? NaN) && startedAt < (mark.endedAt ?? NaN)) return true;
  return !(uid && mark.uid) && number === mark.number && Object.is(startedAt, mark.startedAt ?? NaN);
}

export class Removals {
  readonly sessions: Set<string | undefined>;
  readonly #turns = new Map<string | undefined, TurnOutline[]>();
  readonly #keys = new Set<string | number | undefined>();

  constructor(storeDir: string) {
    this.sessions = removedIds(storeDir);
    for (const name of markNames(storeDir)) {
      const id = /^([^.]+)\.[0-9a-f]{8}\.json$/.exec(name)?.[1];
      if (!id) continue;
      const { withSession, turns } = readMarks(join(storeDir, 'removed', name));
      if (withSession && !this.sessions.has(id)) continue;
      this.#turns.set(id, [...this.turnsOf(id), ...turns]);
      for (const turn of turns) this.#keys.add(turnKey(turn));
    }
    this.#keys.delete(undefined);
  }

  get isEmpty(): boolean {
    return this.sessions.size + this.#turns.size === 0;
  }

  turnsOf(id: string | undefined): TurnOutline[] {
    return this.#turns.get(id) ?? [];
  }

  /** The numbers of the session's turns that were removed, from it or from a session that it copied them from. */
  among({ id, parent, forkedFrom, turns }: SessionOutline): number[] {
    const origin = forkedFrom ?? parent;
    const isCopy = ({ number, uid, startedAt }: TurnOutline): boolean =>
      this.sessions.has(origin) ||
      (!uid && (this.#keys.has(startedAt) || this.turnsOf(origin).some((mark) => mark.number === number)));
    const isRemoved = (turn: TurnOutline): boolean =>
      this.#keys.has(turn.uid) ||
      this.turnsOf(id).some((mark) => isWithin(turn, mark)) ||
      (turn.inherited === true && isCopy(turn));
    return turns.filter(isRemoved).map(({ number }) => number);
  }

  /** For a log as it is read, where the lines of a removed turn may also have joined the turn before. */
  without<S extends Session>(session: S): S {
    if (this.isEmpty) return session;
    const kept = withoutTurns(session, this.among({ ...session, turns: session.turns.map(outlineOf) }));
    const marks = this.turnsOf(session.id);
    const isLeftOver = (turn: Turn, { at = NaN, type }: Entry): boolean =>
      marks.some(
        ({ startedAt = NaN, endedAt = NaN }) =>
          (turn.startedAt ?? NaN) < startedAt &&
          (at > startedAt ? at <= endedAt : at === startedAt && type !== 'step'),
      );
    const turns = kept.turns.map((turn) => ({
      ...turn,
      entries: turn.entries.filter((entry) => !isLeftOver(turn, entry)),
    }));
    return { ...kept, turns };
  }
}

let latest: { key: string; removals: Removals } | undefined;

/** Marks are named by their content, so they are read again only when their names change. */
export function removalsOf(storeDir: string): Removals {
  const key = [storeDir, ...markNames(storeDir)].join('\n');
  if (latest?.key !== key) latest = { key, removals: new Removals(storeDir) };
  return latest.removals;
}

/** The title and the summaries of compactions go too, because they retell what was said. */
export function withoutTurns<S extends Session>(session: S, numbers: number[]): S {
  if (numbers.length === 0) return session;
  const removed = new Set(numbers);
  const first = numbers.reduce((least, number) => Math.min(least, number));
  const withoutSummaries = (turn: Turn): Turn => ({
    ...turn,
    entries: turn.entries.map((entry) => (entry.type === 'compaction' ? { ...entry, summary: '' } : entry)),
  });
  const turns = session.turns
    .filter(({ number }) => !removed.has(number))
    .map((turn) => (turn.number > first ? withoutSummaries(turn) : turn));
  return { ...session, title: undefined, turns };
}
