// The collections as our own pages load them: while a page renders, so that new data needs no new Astro build.
import type { LiveLoader } from 'astro/loaders';
import type { StoreReader } from '../../archive/catalog/reader.ts';
import { ENTRIES } from './entries.ts';
import type { CollectionName, EntryData } from './schemas.ts';

export interface LiveFilter {
  store: StoreReader;
  sessions: string[];
}

export function liveLoader<Name extends CollectionName>(
  name: Name,
): LiveLoader<EntryData<Name>, { store: StoreReader; id: string }, LiveFilter> {
  const read = ENTRIES[name];
  return {
    name: `sessionbook-${name}`,
    loadCollection: async ({ filter }) => ({
      entries: filter?.sessions.flatMap((session) => read(filter.store, session)) ?? [],
    }),
    loadEntry: async ({ filter: { store, id } }) =>
      read(store, id.split('/')[0]!).find((entry) => entry.id === id),
  };
}
