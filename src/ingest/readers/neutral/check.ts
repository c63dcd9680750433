// Says what is wrong with a line, without quoting its values: they have not been redacted.
import type { z } from 'zod';
import type { LogLine } from '../reader.ts';
import { type Line, lineSchema } from './schema.ts';

function describe(issue: z.core.$ZodIssue): string {
  const fieldOf = (path: PropertyKey[]): string => `\`${path.join('.')}\``;
  if (issue.code !== 'unrecognized_keys')
    return `The field ${fieldOf(issue.path)} breaks the import format (${issue.message})`;
  const name = issue.keys.find((key) => /^[a-z_]{1,24}$/i.test(key));
  return `${name ? `The field ${fieldOf([...issue.path, name])}` : 'A field'} is not part of the import format`;
}

export function checkLine(line: LogLine): Line | { line: number; damage: string } {
  if ('damage' in line) return line;
  const { data, error } = lineSchema.safeParse(line.record);
  return data ?? { line: line.line, damage: error!.issues.slice(0, 3).map(describe).join('. ') };
}
