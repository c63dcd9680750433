// Collections over the store. They are live, read as a page renders, so that a changed session needs no
// new Astro build; and they hold summaries, because whole sessions would not fit in memory.
import type { LiveLoader } from 'astro/loaders';
import { defineLiveCollection } from 'astro:content';
import { summarySchema } from './analysis/digest/summary.ts';
import { journalSchema } from './model/journal.ts';

type Entry = { id: string; data: Record<string, unknown> };

/** Serves what the pipeline read from the store for the page at hand. */
function storeLoader(
  entriesOf: (locals: App.Locals) => Entry[],
): LiveLoader<Entry['data'], { id: string; locals: App.Locals }, { locals: App.Locals }> {
  return {
    name: 'sessionbook-store',
    loadCollection: async ({ filter }) => ({ entries: filter ? entriesOf(filter.locals) : [] }),
    loadEntry: async ({ filter }) => entriesOf(filter.locals).find(({ id }) => id === filter.id),
  };
}

export const collections = {
  sessions: defineLiveCollection({
    loader: storeLoader(
      ({ archive }) => archive?.digests.map(({ summary }) => ({ id: summary.id, data: summary })) ?? [],
    ),
    schema: summarySchema,
  }),
  journals: defineLiveCollection({
    loader: storeLoader(({ session }) =>
      session ? [{ id: session.tree.session.id, data: session.journal }] : [],
    ),
    schema: journalSchema,
  }),
};
