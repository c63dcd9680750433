// `sessionbook/collections`: an archive's sessions, for any Astro project's src/content.config.ts.
import type { Loader } from 'astro/loaders';
import { type OpenChosen, storeLoader } from './loader.ts';
import { openFrom } from './open.ts';
import { checkOptions, chooseSessions, type CollectionsOptions } from './options.ts';
import { type CollectionName, SCHEMAS } from './schemas.ts';

export type { CollectionsOptions } from './options.ts';
export type { CollectionName, EntryData } from './schemas.ts';

export type Collections = {
  [Name in CollectionName]: { type: 'content_layer'; loader: Loader; schema: (typeof SCHEMAS)[Name] };
};

/** The six collections over a store, under the archive's redaction rules and exclusions. */
export function collectionsOf(options: CollectionsOptions): Collections {
  const checked = checkOptions(options);
  let opening: ReturnType<OpenChosen> | undefined;
  // Astro starts all loaders at once, and they share one look at the store.
  const open: OpenChosen = (context) =>
    (opening ??= openFrom(context, checked)
      .then((archive) => ({ archive, sessions: chooseSessions(archive, checked) }))
      .finally(() => (opening = undefined)));
  const collections = (Object.keys(SCHEMAS) as CollectionName[]).map((name) => [
    name,
    { type: 'content_layer', loader: storeLoader(name, open), schema: SCHEMAS[name] },
  ]);
  return Object.fromEntries(collections) as Collections;
}
