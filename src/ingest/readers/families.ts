// For agents whose subagents have logs of their own, which name their parent.
import type { IdentifiedLog } from './reader.ts';

export interface Kin {
  id: string;
  parent?: string;
}

/** Each session with its descendants, itself first. Copies of a session each get a family. */
export function familiesOf<Log extends IdentifiedLog<Kin>>(logs: Log[]): Log[][] {
  const parents = new Map(logs.map(({ identity }) => [identity.id, identity.parent]));
  const lineOf = ({ identity }: Log): string[] => {
    const line = new Set([identity.id]);
    for (const id of line) line.add(parents.get(id) ?? id);
    return [...line];
  };
  return [...Map.groupBy(logs, (log) => lineOf(log).at(-1)).values()].flatMap((relatives) => {
    const families: Log[][] = [];
    const eldestFirst = relatives.toSorted((a, b) => lineOf(a).length - lineOf(b).length);
    for (const copies of Map.groupBy(eldestFirst, ({ identity }) => identity.id).values()) {
      copies.forEach((copy, index) => (families[index] ??= []).push(copy));
    }
    return families;
  });
}
