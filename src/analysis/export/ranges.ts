// Sets of turns, written as `1-3,7`.
import { UserError } from '../../model/errors.ts';
import type { SessionTree } from '../../model/session.ts';

/** `numbers` must be rising. */
export function formatRanges(numbers: number[]): string {
  const runs: [first: number, last: number][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(',');
}

/** The turns among `existing` that `text` names, in their own order. `5-` runs to the end. */
export function parseRanges(text: string, existing: number[]): number[] {
  const refuse = (cause: string): never => {
    const has = existing.length === 1 ? 'only turn' : 'turns';
    throw new UserError(
      `${cause} This session has ${has} ${formatRanges(existing)}; name turns like 1-3,7, or 5- for the rest.`,
    );
  };
  const known = new Set(existing);
  const ranges = text
    .normalize('NFKC')
    .split(/[,、]/)
    .map((part) => {
      const [, from, dash, to] = /^(\d+)(?:\s*([-–])\s*(\d*))?$/.exec(part.trim()) ?? [];
      if (!from) refuse(`${JSON.stringify(text)} is not a turn range.`);
      const [first, last] = [Number(from), Number(dash ? to || existing.at(-1) : from)];
      for (const end of [first, last]) if (!known.has(end)) refuse(`There is no turn ${end}.`);
      if (first > last) refuse(`The range ${first}-${last} runs backwards.`);
      return { first, last };
    });
  return existing.filter((number) => ranges.some(({ first, last }) => first <= number && number <= last));
}

/** For an option that may be absent, which means every turn. */
export const turnsNamed = (text: string | undefined, { session }: SessionTree): number[] | undefined =>
  text === undefined
    ? undefined
    : parseRanges(
        text,
        session.turns.map(({ number }) => number),
      );
