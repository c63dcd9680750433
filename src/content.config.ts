// Notes. The bundle that comes with Sessionbook has the demo's, and src/site/notes/bundle.ts compiles a second
// one with the team's. Sessions are in live.config.ts.
import { glob } from 'astro/loaders';
import { defineCollection } from 'astro:content';
import { noteSchema } from './archive/notes/schema.ts';

export const collections = {
  notes: defineCollection({ loader: glob({ base: './lib/notes', pattern: '*.mdx' }), schema: noteSchema }),
};
