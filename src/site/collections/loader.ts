// A collection as another Astro project loads it: into Astro's data store, when that project builds.
import type { Loader, LoaderContext } from 'astro/loaders';
import type { Archive } from '../../archive/catalog/archive.ts';
import { StoreReader } from '../../archive/catalog/reader.ts';
import { withoutLeaks } from '../../archive/leak-gate.ts';
import { messageOf } from '../../model/errors.ts';
import { isInside } from '../../system/files.ts';
import { ENTRIES } from './entries.ts';
import type { CollectionName } from './schemas.ts';

export type OpenChosen = (context: LoaderContext) => Promise<{ archive: Archive; sessions: string[] }>;

/** Lets an import or a `git pull` finish before `astro dev` reads the store again. */
const SETTLE_MS = 300;

/** Astro would import a string with this prefix as an image, and cannot store that key. A word joiner disarms both. */
const MEANINGFUL_TO_ASTRO = /"(?=__ASTRO_IMAGE_|__proto__":)/g;

async function fill(name: CollectionName, context: LoaderContext, open: OpenChosen): Promise<Archive> {
  const { archive, sessions } = await open(context);
  const reader = new StoreReader(archive.workspace, archive.families);
  // Astro keeps its store between builds, with whatever has been removed or masked since.
  context.store.clear();
  for (const session of sessions) {
    const { json } = withoutLeaks(archive.workspace, ENTRIES[name](reader, session));
    // No entry has a `body` or a `filePath`, so Astro compiles none of it.
    for (const { id, data } of JSON.parse(json.toString().replace(MEANINGFUL_TO_ASTRO, '"\u2060')))
      context.store.set({ id, data: await context.parseData({ id, data }) });
  }
  return archive;
}

export function storeLoader(name: CollectionName, open: OpenChosen): Loader {
  return {
    name: `sessionbook-${name}`,
    async load(context): Promise<void> {
      const { storeDir, settingsFile } = (await fill(name, context, open)).workspace;
      const sources = [storeDir, settingsFile ?? []].flat();
      const refill = (): void =>
        void fill(name, context, open).catch((error) => context.logger.error(messageOf(error)));
      let timer: NodeJS.Timeout | undefined;
      context.watcher?.add(sources);
      context.watcher?.on('all', (_, path) => {
        if (!sources.some((source) => isInside(path, source))) return;
        clearTimeout(timer);
        timer = setTimeout(refill, SETTLE_MS);
      });
    },
  };
}
