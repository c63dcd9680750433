import { journalOf } from '../../../src/analysis/journal/index.ts';
import type { Block } from '../../../src/model/step.ts';
import type { Turn } from '../../../src/model/turn.ts';
import { prompt, session, step, tree, turn } from '../../builders.ts';

export const asked = (request: string, ...blocks: Block[]) =>
  turn([prompt(request), ...blocks.map((block) => step([block]))]);
export const stopped = (request: string, ...blocks: Block[]): Turn => ({
  ...asked(request, ...blocks),
  end: 'interrupted',
});
export const journal = (...turns: Turn[]) => journalOf(tree(session(turns)));
export const groups = (...turns: Turn[]) => journal(...turns).items.map((item) => item.turns);
export const openKinds = (...turns: Turn[]) => journal(...turns).attention.map(({ kind }) => kind);
