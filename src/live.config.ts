// The collections that our pages query. A transcript takes its session whole from the reader behind them, because
// cutting it into entries and checking each again would only slow the build.
import { defineLiveCollection } from 'astro:content';
import { liveLoader } from './site/collections/live.ts';
import { SCHEMAS } from './site/collections/schemas.ts';

export const collections = {
  sessions: defineLiveCollection({ loader: liveLoader('sessions'), schema: SCHEMAS.sessions }),
  journals: defineLiveCollection({ loader: liveLoader('journals'), schema: SCHEMAS.journals }),
};
