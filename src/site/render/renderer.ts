import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as SiteEntry from './entry.ts';
import { LIB_DIR } from '../../system/program.ts';

export type Renderer = typeof SiteEntry;

export const SITE_BUNDLE = join(LIB_DIR, 'site');

/** Loads the site's pages as Astro compiled them. */
export function loadRenderer<Entry = Renderer>(bundleDir: string = SITE_BUNDLE): Promise<Entry> {
  return import(pathToFileURL(join(bundleDir, 'server', 'entry.mjs')).href);
}
