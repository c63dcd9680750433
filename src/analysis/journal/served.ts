// The request that a call served, which is not always the one that opened its turn.
import { stepAnchor, turnAnchor } from '../../model/anchor.ts';
import { requestLine, requestOf } from '../../model/conversation.ts';
import type { Journal } from '../../model/journal.ts';
import { linkOf } from '../../model/requests.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import type { Act } from './acts.ts';
import { LINE_LENGTH } from './turn.ts';

export interface ServedRequest {
  text: string;
  /** Its turn or, for a prompt typed during one, the step that follows it. */
  anchor: string;
}

/** By the number of each step that comes after such a prompt. */
function typedDuring(turn: Turn): Map<number, ServedRequest> {
  const [opener, requests] = [requestOf(turn), new Map<number, ServedRequest>()];
  let [typed, latest]: [string?, ServedRequest?] = [];
  let hasStarted = false;
  for (const entry of turn.entries) {
    if (entry.type === 'prompt' && entry !== opener && hasStarted) {
      const text = requestLine(entry.text, LINE_LENGTH);
      const link = linkOf(text);
      if (link !== 'continue' && link !== 'assent') typed = text;
    }
    if (entry.type !== 'step') continue;
    if (typed) latest = { text: typed, anchor: stepAnchor(turn, entry) };
    if (latest) requests.set(entry.number, latest);
    [typed, hasStarted] = [undefined, true];
  }
  return requests;
}

/** `turns` are those of the session that `journal` is of. A subagent's call serves what its caller did. */
export function servedRequests(turns: Turn[], journal: Journal): (act: Act) => ServedRequest {
  const records = new Map(journal.turns.map((record) => [record.number, record]));
  const byCall = new Map<ToolCall, ServedRequest | undefined>();
  const lastTyped = new Map<number | undefined, ServedRequest | undefined>();
  for (const turn of turns) {
    const typed = typedDuring(turn);
    if (typed.size === 0) continue;
    for (const { call, step } of placedCalls(turn)) byCall.set(call, typed.get(step.number));
    lastTyped.set(turn.number, [...typed.values()].at(-1));
  }
  return ({ call, via, turn }) => {
    const continued = records.get(turn.number)?.continues;
    const number = continued ?? turn.number;
    return (
      byCall.get(via ?? call) ??
      lastTyped.get(continued) ?? { text: records.get(number)?.request ?? '', anchor: turnAnchor({ number }) }
    );
  };
}
