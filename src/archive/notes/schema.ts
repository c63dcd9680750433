import { z } from 'zod';

/** A note's front matter, once a missing title has been taken from its heading or file name. */
export const noteSchema = z.object({
  title: z.string().min(1, 'Expected some text'),
  description: z.string().optional(),
  date: z
    .string()
    .transform((text) => text.replace(/[T ].*/, ''))
    .pipe(z.iso.date('Expected a day such as 2026-03-14'))
    .optional(),
  author: z.string().optional(),
});
export type NoteData = z.infer<typeof noteSchema>;
