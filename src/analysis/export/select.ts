// The first half of every export: from a session and choices to exactly what the formats may write.
import { journalOf } from '../journal/index.ts';
import type { Journal } from '../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import { modelsOf } from '../../model/stats.ts';
import { placedCalls } from '../../model/walk.ts';
import type { Choices } from './choices.ts';
import { narrow } from './narrow.ts';
import { viewTurns } from './views.ts';

export interface Source {
  tree: SessionTree;
  /** Sessionbook's version. */
  version: string;
  /** Where the site is hosted, if that is known and the session is on it. */
  siteUrl?: string;
  /** The archive's journal of a whole session, which may hold a model's summaries. */
  journalOf?: (tree: SessionTree) => Journal | undefined;
}

export interface Selection extends SessionTree {
  children: Selection[];
  choices: Choices;
  version: string;
  /** Nothing was cut by the choice of turns or scope. */
  whole: boolean;
  models: string[];
  /** Of the selected turns alone. Only the full view has one. */
  journal(): Journal | undefined;
  /** For each subagent, the call that first names it, if any does. */
  origins: Map<string, { turn: number; step: number; anchor: string }>;
}

export function originsOf({ turns }: ArchivedSession): Selection['origins'] {
  const origins: Selection['origins'] = new Map();
  for (const turn of turns) {
    for (const { call, step, anchor } of placedCalls(turn)) {
      for (const id of call.subagents ?? [])
        if (!origins.has(id)) origins.set(id, { turn: turn.number, step: step.number, anchor });
    }
  }
  return origins;
}

export function select(source: Source, choices: Choices): Selection {
  const visit = (tree: SessionTree, original: SessionTree | undefined): Selection => {
    const whole = tree === original;
    const originals = new Map(original?.children.map((child) => [child.session.id, child]));
    const children = choices.subagents === 'none' ? [] : tree.children;
    // The turns go last wherever they stood, so that the store and `session.json` give the same bytes.
    const { turns, ...header } = tree.session;
    let journal: Journal | undefined;
    return {
      session: { ...header, turns: viewTurns(turns, choices) },
      children: children.map((child) => visit(child, originals.get(child.session.id))),
      choices,
      version: source.version,
      whole,
      models: modelsOf(turns),
      // A model's summaries may speak of any turn, so a part gets its journal from the rules.
      journal: () =>
        choices.view === 'full'
          ? (journal ??= (whole ? source.journalOf?.(tree) : undefined) ?? journalOf(tree))
          : undefined,
      origins: tree.children.length > 0 ? originsOf(tree.session) : new Map(),
    };
  };
  return visit(narrow(source.tree, choices), source.tree);
}

/** The selection and its subagents, each parent before its children. */
export const selections = (selection: Selection): Selection[] => [
  selection,
  ...selection.children.flatMap(selections),
];
