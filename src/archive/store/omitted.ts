// `omit` keeps parts of logs out of the store, but never erases what the store already holds.
import { OMITTED_OUTPUT, omitParts, outputOf } from '../../ingest/redact/omit.ts';
import type { RedactSettings } from '../../ingest/redact/settings.ts';
import type { RedactedSession, Session } from '../../model/session.ts';
import { imagesIn, keyedPieces, type Piece, piecesOf } from './merge/pieces.ts';

type PartNames = RedactSettings['omit'];

function partsHeldBy(holder: Piece['holder']): PartNames {
  const parts: PartNames = holder.type === 'reasoning' ? ['reasoning'] : [];
  const hasImages = imagesIn(holder).some(({ media }) => media);
  if (hasImages) parts.push('images');
  const output = outputOf(holder);
  if (output ? output !== OMITTED_OUTPUT : hasImages && holder.type === 'call') parts.push('toolOutput');
  return parts;
}

export const holdsOmitted = ({ turns }: Session, omit: PartNames): boolean =>
  omit.length > 0 &&
  turns.flatMap(piecesOf).some(({ holder }) => partsHeldBy(holder).some((part) => omit.includes(part)));

/** Notes what `stored` holds now, and returns the function that leaves the rest out of a later copy. */
export function omitterSparing(
  stored: Session[],
  omit: PartNames,
): (session: RedactedSession) => RedactedSession {
  if (omit.length === 0) return (session) => session;
  // Damage shifts the time of reasoning, and masks change its text, so either may identify it.
  const namesOf = (key: string, { holder }: Piece): unknown[] => [
    holder,
    key,
    ...(holder.type === 'reasoning' ? [holder.text] : []),
  ];
  const held = new Map<unknown, PartNames>();
  for (const [key, piece] of stored.flatMap(({ turns }) => [...keyedPieces(turns)]))
    for (const name of namesOf(key, piece)) held.set(name, partsHeldBy(piece.holder));

  return (session) => {
    const spared = new Map<object, PartNames>();
    for (const [key, piece] of keyedPieces(session.turns)) {
      const parts = namesOf(key, piece).flatMap((name) => held.get(name) ?? []);
      spared.set(piece.holder, [...(spared.get(piece.holder) ?? []), ...parts]);
    }
    return omitParts(session, omit, spared);
  };
}
