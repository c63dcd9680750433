// A log that was copied without the files beside it is intact, but lacks images and the rest of long outputs.
import type { Turn } from '../../../model/turn.ts';
import { counterparts, imagesIn } from './pieces.ts';

/** An older reader may have left the agent's notice of the cut in the output, which is not the rest of it. */
const NOTICE_LENGTH = 500;

/** Completes `turns`, in place, from another reading of the same stretch. */
export function completeFrom(turns: Turn[], others: Turn[]): void {
  for (const [own, other] of counterparts(turns, others)) {
    const found = imagesIn(other);
    for (const [index, image] of imagesIn(own).entries()) {
      if (!image.media && found[index]?.media) Object.assign(image, found[index]);
    }
    if (own.type !== 'call' || other.type !== 'call' || !own.truncated || other.truncated) continue;
    if (other.output.length > own.output.length + NOTICE_LENGTH)
      Object.assign(own, { output: other.output, card: other.card, truncated: undefined });
  }
}
