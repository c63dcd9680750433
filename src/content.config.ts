// The team's notes. The collection is empty in the bundle that comes with Sessionbook: src/site/notes/bundle.ts
// compiles a second one, in a folder that holds them. Sessions and journals are in live.config.ts.
import { glob } from 'astro/loaders';
import { defineCollection } from 'astro:content';
import { noteSchema } from './archive/notes/schema.ts';

export const collections = {
  notes: defineCollection({ loader: glob({ base: './notes', pattern: '*.mdx' }), schema: noteSchema }),
};
