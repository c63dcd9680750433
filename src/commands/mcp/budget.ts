// Every answer fits a budget, and says how to get the rest.
import { z } from 'zod';
import { UserError } from '../../model/errors.ts';

/** Claude Code saves a longer answer to a file, and shows the model only its start. */
const LONGEST_ANSWER = 50_000;

/** The default is about 5,000 tokens. */
export const pagingSchema = z.object({
  max_chars: z
    .int()
    .min(500)
    .default(20_000)
    .describe(`The longest answer you want; none is longer than ${LONGEST_ANSWER}`),
  offset: z.int().min(0).default(0).describe('Where to go on, as an answer that was cut tells you'),
});

const NOTE_LENGTH = 140;
/** Where to cut, best first: before a turn, before a step, between blocks, between lines. */
const SEAMS = ['\n## ', '\n### ', '\n\n', '\n'];

export function page(
  text: string,
  { max_chars, offset }: z.infer<typeof pagingSchema>,
  hint?: string,
): string {
  if (offset > text.length)
    throw new UserError(`The answer has only ${text.length} characters. Call again without an offset.`);
  const longest = Math.min(max_chars, LONGEST_ANSWER);
  if (text.length - offset <= longest) return text.slice(offset);
  const room = text.slice(offset, offset + longest - NOTE_LENGTH).replace(/[\ud800-\udbff]$/, '');
  const seam = SEAMS.map((each) => room.lastIndexOf(each) + 1).find((at) => at > room.length / 2);
  const shown = room.slice(0, seam);
  const next = offset + shown.length;
  return `${shown}\n[Cut: ${text.length - next} more characters. ${hint ?? `For the rest, call again with the same arguments and offset=${next}.`}]`;
}
