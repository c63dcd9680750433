import { requestOf } from '../../../model/conversation.ts';
import { MASK_START } from '../../../model/mask.ts';
import type { Session } from '../../../model/session.ts';
import { gapsIn } from './pieces.ts';
import { isShared, stretchesOf } from './stretches.ts';

/** The first prompt, up to the first mask, which rules may have moved. */
function opening({ turns: [first] }: Session): string {
  const request = first && requestOf(first);
  return request?.type === 'prompt' ? request.text.split(MASK_START, 1)[0]! : '';
}

/** An older reader may have left a wrapper around the same words. */
const shareWords = (one: string, other: string): boolean =>
  one.includes(other.slice(0, 200)) || other.includes(one.slice(0, 200));

/** False for two conversations that merely carry the same id. Damage can hide every sign that they are one. */
export function areCopies(a: Session, b: Session): boolean {
  if (gapsIn(a.turns) + gapsIn(b.turns) > 0) return true;
  const uids = new Set(a.turns.map(({ uid }) => uid));
  if (b.turns.some(({ uid }) => uid && uids.has(uid))) return true;
  const [first, ...later] = stretchesOf(a.turns, b.turns);
  if (first && isShared(first)) return shareWords(opening(a), opening(b));
  return later.some(isShared) || (a.startedAt !== undefined && a.startedAt === b.startedAt);
}
