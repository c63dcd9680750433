// The values that an export masks, as the panel lists them.
import { randomUUID } from 'node:crypto';
import { choicesOf, type Order } from '../../analysis/export/order.ts';
import { select, selections } from '../../analysis/export/select.ts';
import type { SecretMatch } from '../../ingest/redact/index.ts';
import { HOME_PATH } from '../../ingest/redact/rules/homes.ts';
import { parseAnchor } from '../../model/anchor.ts';
import { keyOf } from '../../system/files.ts';
import type { MaskedValue } from '../../ui/plugin/protocol.ts';
import { type LiveSession, sourceOf } from './live-sessions.ts';

/** A weak password could be guessed from its plain fingerprint. */
const SALT = randomUUID();
const idOf = ({ fingerprint }: SecretMatch): string => keyOf(SALT, fingerprint);

export const isSecret = ({ kind }: MaskedValue): boolean => kind !== HOME_PATH;

/** Each value once, of those in the chosen turns and subagents. Home folders come last. */
export function maskedValues(session: LiveSession, order: Order): MaskedValue[] {
  const chosen = selections(select(sourceOf(session), choicesOf(order)));
  const turnsOf = new Map(
    chosen.map(({ session: { id, turns } }) => [id, new Set(turns.map(({ number }) => number))]),
  );
  const isChosen = (match: SecretMatch): boolean => {
    const [turns, address] = [turnsOf.get(match.session), parseAnchor(match.anchor)];
    return turns !== undefined && (!address || turns.has(address.turn));
  };
  return [...Map.groupBy(session.matches.filter(isChosen), ({ fingerprint }) => fingerprint).values()]
    .map((places) => {
      const { kind, context, anchor } = places[0]!;
      return { id: idOf(places[0]!), kind, context, anchor, count: places.length };
    })
    .sort((a, b) => Number(isSecret(b)) - Number(isSecret(a)));
}

export const fingerprintsOf = ({ matches }: LiveSession, ids: string[]): string[] =>
  ids.length === 0
    ? []
    : [...new Set(matches.flatMap((match) => (ids.includes(idOf(match)) ? match.fingerprint : [])))];
