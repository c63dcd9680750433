// The collection that our lists query. A session's page takes it whole from the reader behind the collections,
// because cutting it into entries and checking each again would only slow the build.
import { defineLiveCollection } from 'astro:content';
import { liveLoader } from './site/collections/live.ts';

export const collections = {
  sessions: defineLiveCollection({ loader: liveLoader('sessions') }),
};
