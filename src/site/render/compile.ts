import { join } from 'node:path';
import { build } from 'astro';

/** Compiles the Astro project at `root` into a self-contained bundle whose entry is src/site/render/entry.ts. */
export async function compileSite(root: string, outDir: string): Promise<void> {
  await build({ root, outDir, cacheDir: join(root, '.astro', 'cache'), logLevel: 'error' });
}
