// How readers say that they passed over something.
import type { EntryOf } from '../../model/turn.ts';
import { fullPath } from './files.ts';
import type { LogFile, ReadContext } from './reader.ts';

/** Reports a damaged line, and returns the entry that marks its place in the session. */
export function reportGap(
  { report }: Pick<ReadContext, 'report'>,
  file: LogFile,
  { line, damage }: { line?: number; damage: string },
): EntryOf<'gap'> {
  const message = `${damage}. What could be read is kept; import an intact copy to fill the gap.`;
  report({ severity: 'damage', file: fullPath(file), line, message });
  return { type: 'gap', cause: damage };
}

const MAX_KINDS = 100;

/** Counts the kinds of event that a reader skips, for `Session.unknown`. */
export class UnknownEvents {
  #counts = new Map<string, number>();

  add(kind: unknown): void {
    // Kinds are printed and used as keys, so only what looks like a name is kept.
    const isName = typeof kind === 'string' && /^[a-z@][\w@/.:-]{0,79}$/i.test(kind);
    const key = isName && (this.#counts.size < MAX_KINDS || this.#counts.has(kind)) ? kind : 'other';
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  counts(): Record<string, number> | undefined {
    return this.#counts.size > 0 ? Object.fromEntries(this.#counts) : undefined;
  }
}
