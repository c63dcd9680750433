// The collections of live.config.ts, for pages. An entry that fails its schema stops the build.
import { getLiveCollection, getLiveEntry } from 'astro:content';
import type { Summary } from '../analysis/digest/summary.ts';
import type { Journal } from '../model/journal.ts';

export async function getSessions(locals: App.Locals): Promise<Summary[]> {
  const { entries, error } = await getLiveCollection('sessions', { locals });
  if (!entries) throw error;
  return entries.map(({ data }) => data as Summary);
}

export async function getJournal(locals: App.Locals, id: string): Promise<Journal> {
  const { entry, error } = await getLiveEntry('journals', { id, locals });
  if (!entry) throw error;
  return entry.data as Journal;
}
