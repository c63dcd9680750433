// The collections of live.config.ts, for pages.
import { getLiveCollection } from 'astro:content';
import type { StoreReader } from '../../archive/catalog/reader.ts';
import type { EntryData } from './schemas.ts';

export async function getSessions(store: StoreReader, sessions: string[]): Promise<EntryData<'sessions'>[]> {
  const { entries, error } = await getLiveCollection('sessions', { store, sessions });
  if (!entries) throw error;
  return entries.map(({ data }) => data as EntryData<'sessions'>);
}
