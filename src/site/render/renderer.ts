import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as SiteEntry from './entry.ts';
import { LIB_DIR } from '../../system/program.ts';

export type Renderer = typeof SiteEntry;

/** Loads the site's pages as Astro compiled them. */
export function loadRenderer<Entry = Renderer>(bundleDir: string = join(LIB_DIR, 'site')): Promise<Entry> {
  return import(pathToFileURL(join(bundleDir, 'server', 'entry.mjs')).href);
}
