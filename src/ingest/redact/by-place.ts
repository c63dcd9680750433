// What a text's place adds to the rules that hold everywhere, and what it takes back.
import type { Session } from '../../model/session.ts';
import type { TextOrigin } from './places.ts';
import { HOME_PATH } from './rules/homes.ts';
import { NAME_KINDS } from './rules/names.ts';
import { isAgentName } from './rules/not-homes.ts';
import { findCodes, findWithBrackets } from './rules/odd-values.ts';
import { findEmailsInHistory, findPrintedEmails } from './rules/personal.ts';
import { findAmongCredentials, findInPrompt } from './rules/unnamed.ts';
import { isPlainWord } from './rules/values.ts';
import type { Slot } from './slots.ts';
import type { Finder, Span } from './span.ts';

/** The working folders, by id, of the sessions that are or have subagents. */
export type Delegating = Map<string, string | undefined>;

const delegates = ({ parent, children, turns }: Session): boolean =>
  Boolean(parent ?? children?.length) ||
  turns.some(({ entries }) =>
    entries.some(
      (entry) =>
        entry.type === 'step' &&
        entry.blocks.some((block) => block.type === 'call' && block.card.kind === 'delegate'),
    ),
  );

export const delegatingOf = (sessions: Session[]): Delegating =>
  new Map(sessions.filter(delegates).map(({ id, cwd }) => [id, cwd]));

/** Where the default is reversed. */
const PLACED_FINDERS: Partial<Record<TextOrigin, Finder[]>> = {
  typed: [findInPrompt, findCodes],
  credentials: [findAmongCredentials, findCodes, findWithBrackets],
};

/** The rules that hold only in some places. */
export function findersFor({ place, isPrinted, text }: Slot): Finder[] {
  const finders = (place && PLACED_FINDERS[place]) ?? [];
  if (!isPrinted || !text.includes('@')) return finders;
  return [...finders, place === 'history' ? findEmailsInHistory : findPrintedEmails];
}

/** What a rule took for private, and its place shows to be a label or an agent's name. */
export function isHarmless({ kind, start, value }: Span, slot: Slot, delegating: Delegating): boolean {
  if (slot.place === 'translations' && NAME_KINDS.includes(kind)) return isPlainWord(value);
  const mayBeAgent =
    kind === HOME_PATH &&
    delegating.has(slot.session) &&
    !['cwd', 'root', 'checkout', 'path'].includes(slot.field);
  return mayBeAgent && isAgentName(slot.text, start, delegating.get(slot.session));
}
