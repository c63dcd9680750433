// Parts of a session, named by turn ranges and by addresses such as `t3-s2-c1`.
import { type Address, parseAnchor } from '../../model/anchor.ts';
import { UserError } from '../../model/errors.ts';
import type { Turn } from '../../model/turn.ts';
import { callsOf, placedCalls, stepsOf } from '../../model/walk.ts';
import { formatRanges, parseRanges } from './ranges.ts';

function refuseMissing(turn: Turn, name: string, { step, calls }: Address): void {
  const steps = stepsOf(turn);
  const found = steps.find(({ number }) => number === step);
  if (found && (calls.length === 0 || placedCalls(turn).some(({ anchor }) => anchor === name))) return;
  const [owner, kind, parts] = found
    ? [`Step ${step}`, 'calls', callsOf(found)]
    : [`Turn ${turn.number}`, 'steps', steps];
  const numbers = formatRanges(parts.map(({ number }) => number));
  throw new UserError(`There is no ${name}. ${owner} has ${numbers ? `${kind} ${numbers}` : `no ${kind}`}.`);
}

/** The places that `text` names, such as `1-3,t7,t9-s2-c1`. */
export function parsePlaces(text: string, turns: Turn[]): Address[] {
  const numbers = turns.map(({ number }) => number);
  return text.split(',').flatMap((part): Address | Address[] => {
    const name = part.trim().replace(/^#/, '').toLowerCase();
    const place = parseAnchor(name);
    const named = parseRanges(place ? String(place.turn) : name.replace(/\bt(?=\d)/g, ''), numbers);
    if (place?.step === undefined) return named.map((turn) => ({ turn, calls: [] }));
    refuseMissing(
      turns.find(({ number }) => number === place.turn)!,
      name,
      place,
    );
    return place;
  });
}

/** A step comes with its turn's prompts, and a call with the words of its step. */
export function turnsAt(turns: Turn[], places: Address[]): Turn[] {
  const byTurn = Map.groupBy(places, ({ turn }) => turn);
  return turns.flatMap((turn) => {
    const here = byTurn.get(turn.number);
    if (!here) return [];
    if (here.some(({ step }) => step === undefined)) return turn;
    const entries = turn.entries.flatMap((entry): Turn['entries'] => {
      if (entry.type !== 'step') return entry.type === 'prompt' ? [entry] : [];
      const calls = here.filter(({ step }) => step === entry.number).map((place) => place.calls[0]);
      const blocks = entry.blocks.filter(
        (block) => block.type !== 'call' || calls.includes(undefined) || calls.includes(block.number),
      );
      return calls.length > 0 ? [{ ...entry, blocks }] : [];
    });
    return { ...turn, entries };
  });
}
