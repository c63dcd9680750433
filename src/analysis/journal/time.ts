import { ownEntries } from '../../model/stats.ts';
import type { ToolCall } from '../../model/step.ts';
import { sumKnown } from '../../model/sum.ts';
import { LONGEST_SILENCE_MS } from '../../model/time.ts';
import type { TurnWork } from './work.ts';

const waitsForUser = ({ card, status }: ToolCall): boolean =>
  card.kind === 'question' || card.kind === 'plan' || status === 'denied';

/** Undefined when the log has no times for the turn. */
export function activeTimeOf({ turn, calls }: TurnWork): number | undefined {
  const { endedAt } = turn;
  const entries = ownEntries(turn);
  const start = turn.entries[0]?.inherited ? entries[0]?.at : turn.startedAt;
  if (start === undefined || endedAt === undefined) return undefined;
  const replies = new Set(calls.filter(({ call }) => waitsForUser(call)).map(({ call }) => call.endedAt));
  const times = [endedAt, ...entries.map(({ at }) => at)];
  for (const { call } of calls) times.push(call.startedAt, call.endedAt);
  const moments = times
    .filter((time): time is number => time !== undefined && time > start && time <= endedAt)
    .sort((a, b) => a - b);
  return moments.reduce((active, time, index) => {
    const gap = time - (moments[index - 1] ?? start);
    return gap > LONGEST_SILENCE_MS || replies.has(time) ? active : active + gap;
  }, 0);
}

export const totalTime = (parts: { activeMs?: number }[]): number | undefined =>
  sumKnown(parts, ({ activeMs }) => activeMs);
