// What is still to be asked.
import type { SessionTree } from '../../model/session.ts';
import { MOST_GROUPED_TURNS, sessionMaterial, turnMaterials } from './material.ts';
import type { SummaryTask } from './prompts.ts';
import { type TurnKey, storedTurns } from './read.ts';
import type { StoredReplies } from './shelf.ts';

export interface Question {
  session: SessionPlan;
  task: SummaryTask;
  key: string;
  material: string;
  /** The turns that a reply may name. */
  turns: number[];
}

export interface SessionPlan {
  id: string;
  shelf: StoredReplies;
  keys: TurnKey[];
  /** A running session's grouping would be out of date with its next turn. */
  running: boolean;
}

/** The questions about a session's turns, and the number of calls that it needs with its grouping. */
export function planSession(
  tree: SessionTree,
  shelf: StoredReplies,
): { session: SessionPlan; questions: Question[]; calls: number } {
  const { id, running } = tree.session;
  const session: SessionPlan = { id, shelf, keys: [], running };
  // Turns that read the same are asked about once.
  const questions = new Map<string, Question>();
  for (const { number, material } of turnMaterials(tree)) {
    const key = shelf.keyOf(material);
    session.keys.push({ number, key });
    if (!shelf.isSettled(key)) questions.set(key, { session, task: 'turn', key, material, turns: [number] });
  }
  const { length } = session.keys;
  const grouped =
    questions.size > 0 ? !running && length > 1 && length <= MOST_GROUPED_TURNS : groupingQuestion(session);
  return { session, questions: [...questions.values()], calls: questions.size + (grouped ? 1 : 0) };
}

/** Waits until every turn is settled, so that a session's grouping is paid for once. */
export function groupingQuestion(session: SessionPlan): Question | undefined {
  const { shelf, keys, running } = session;
  if (running || !keys.every(({ key }) => shelf.isSettled(key))) return undefined;
  const turns = storedTurns(shelf, keys);
  const material = sessionMaterial(turns);
  if (material === undefined) return undefined;
  const key = shelf.keyOf(material);
  return shelf.isSettled(key)
    ? undefined
    : { session, task: 'session', key, material, turns: Object.keys(turns).map(Number) };
}
