import type { ModelSummaries, TurnSummary } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { sessionMaterial, turnMaterials } from './material.ts';
import type { ModelSettings } from './settings.ts';
import { StoredReplies } from './shelf.ts';

/** What the store holds for this session as it now stands. Asks no model, and so needs no key. */
export function readSummaries(
  storeDir: string,
  tree: SessionTree,
  settings: ModelSettings | undefined,
): ModelSummaries | undefined {
  if (!settings) return undefined;
  const shelf = new StoredReplies(storeDir, tree.session.id, settings);
  if (shelf.isEmpty) return undefined;
  const keys = turnMaterials(tree).map(({ number, material }) => ({ number, key: shelf.keyOf(material) }));
  const turns = storedTurns(shelf, keys);
  if (Object.keys(turns).length === 0) return undefined;
  const material = sessionMaterial(turns);
  const grouping = material === undefined ? undefined : shelf.get(shelf.keyOf(material));
  return { model: settings.model, turns, ...(grouping && 'items' in grouping && grouping) };
}

export interface TurnKey {
  number: number;
  key: string;
}

export function storedTurns(shelf: StoredReplies, keys: TurnKey[]): Record<number, TurnSummary> {
  const turns: Record<number, TurnSummary> = {};
  for (const { number, key } of keys) {
    const reply = shelf.get(key);
    if (reply && 'title' in reply) turns[number] = reply;
  }
  return turns;
}
