import { homedir } from 'node:os';
import type { RedactedSession, Session } from '../../model/session.ts';
import { allowList } from './allowed.ts';
import { delegatingOf } from './by-place.ts';
import { type Change, createEngine } from './engine.ts';
import { createGate, type Gate, type Leak, lineAt } from './gate.ts';
import { type SecretMatch, matchesOf } from './matches.ts';
import type { RedactSettings } from './settings.ts';
import { type Slot, slotsOf } from './slots.ts';

export type { Leak, SecretMatch };

export interface Redactor extends Gate {
  /**
   * Works in place. `masked` counts by kind, and is empty if nothing changed.
   * Call `omitParts` afterwards: a part that is left out may be what gives a bare value away.
   */
  redactFamily(sessions: Session[]): { sessions: RedactedSession[]; masked: Record<string, number> };
  /** Like `redactFamily`, and tells each match with its place. */
  scanFamily(sessions: Session[]): { sessions: RedactedSession[]; matches: SecretMatch[] };
  redactText(text: string): string;
  /** For text that people wrote and nothing redacts, such as notes: all rules apply. */
  findLeakInSource(text: string): Leak | undefined;
}

const slotsIn = (sessions: Session[]): Slot[] => ([] as Slot[]).concat(...sessions.map(slotsOf));

const hasMask = ({ masked }: Change): boolean => masked.some(({ span }) => !span.replacement);

const standAlike = (before: Slot[], now: Slot[]): boolean =>
  now.length === before.length &&
  now.every(({ place, field }, at) => place === before[at]!.place && field === before[at]!.field);

/** `allowed` holds the fingerprints of values that the user unticked in `scan`. */
export function createRedactor(
  settings: RedactSettings,
  allowed: string[] = [],
  home: string = homedir(),
): Redactor {
  const allows = allowList(settings.allow, allowed);
  const engine = createEngine(settings, allows.has, home);

  function redactOnce(sessions: Session[], slots: Slot[]): Change[] {
    const changes = engine(slots, delegatingOf(sessions));
    const changed = new Set(changes.map(({ slot }) => slot));
    // Keys are written last, because values are written back under their original keys.
    for (const slot of changed) if (slot.form !== 'keys') slot.write(slot.text);
    for (const slot of changed) if (slot.form === 'keys') slot.write(slot.text);
    return changes;
  }

  /**
   * A mask in a command can change the place of its output, and one in a key the name of its value. A stored
   * session must have seen that already.
   */
  function redact(sessions: Session[]): Change[] {
    const slots = slotsIn(sessions);
    const changes = redactOnce(sessions, slots);
    if (!changes.some(hasMask)) return changes;
    const now = slotsIn(sessions);
    return standAlike(slots, now) ? changes : changes.concat(redactOnce(sessions, now));
  }

  function changesTo(text: string): Change[] {
    const slot: Slot = { text, field: '', form: 'text', session: '', anchor: '', write: () => {} };
    return engine([slot]);
  }

  return {
    redactFamily(sessions) {
      const counts = new Map<string, number>();
      for (const { span } of redact(sessions).flatMap((change) => change.masked))
        counts.set(span.kind, (counts.get(span.kind) ?? 0) + 1);
      return { sessions: sessions as RedactedSession[], masked: Object.fromEntries(counts) };
    },
    scanFamily: (sessions) => ({
      matches: redact(sessions).flatMap(matchesOf),
      sessions: sessions as RedactedSession[],
    }),
    redactText: (text) => changesTo(text).at(-1)?.text ?? text,
    ...createGate(settings, allows.hasStartOf),
    findLeakInSource(text) {
      const [change] = changesTo(text);
      const first = change?.masked[0];
      return first && { kind: first.span.kind, line: lineAt(change.text, first.at) };
    },
  };
}
