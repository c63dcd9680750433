import { z } from 'zod';
import { messageOf } from '../../model/errors.ts';

/** Users' patterns see `^` and `$` at each line, and may start with `(?i)` to ignore case. */
export function compilePattern(pattern: string): RegExp {
  return pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'dgim') : new RegExp(pattern, 'dgm');
}

function faultOf(pattern: string): string | undefined {
  try {
    return compilePattern(pattern).test('')
      ? 'matches the empty string. Make it need at least one character, such as with + in place of *'
      : undefined;
  } catch (error) {
    return `is not a JavaScript regular expression (${messageOf(error).split(': ').at(-1)})`;
  }
}

const nameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} .-]{0,59}$/u, 'Use up to 60 letters, digits, spaces, dots and hyphens');

const patternSchema = z
  .union([z.string(), z.strictObject({ name: nameSchema, pattern: z.string() })])
  .superRefine((entry, context) => {
    const pattern = typeof entry === 'string' ? entry : entry.pattern;
    const fault = faultOf(pattern);
    if (fault) context.addIssue({ code: 'custom', message: `The pattern /${pattern}/ ${fault}` });
  });

const literalsSchema = z.array(z.string().trim().min(1)).default([]);

export const redactSettingsSchema = z
  .strictObject({
    patterns: z
      .array(patternSchema)
      .default([])
      .describe('Regular expressions to mask. With a group named `secret`, only that group is masked'),
    words: literalsSchema.describe('Words and phrases to mask, in any letter case'),
    allow: literalsSchema.describe('Exact values that are never masked'),
    omit: z
      .array(z.enum(['reasoning', 'toolOutput', 'images', 'emails']))
      .default([])
      .describe('Parts of sessions to leave out'),
  })
  .prefault({});

export type RedactSettings = z.infer<typeof redactSettingsSchema>;
