// Says what is wrong with a line, without quoting its values: they have not been redacted.
import type { z } from 'zod';
import type { JsonObject } from '../json.ts';
import type { LogLine } from '../reader.ts';
import { type Line, lineSchema } from './schema.ts';

type Path = PropertyKey[];

const fieldOf = (path: Path): string => `The field \`${path.join('.')}\``;

function describeStrays(path: Path, keys: string[]): string {
  const name = keys.find((key) => /^[a-z_]{1,24}$/i.test(key));
  return `${name ? fieldOf([...path, name]) : 'A field'} is not part of the import format`;
}

const describe = (issue: z.core.$ZodIssue): string =>
  issue.code === 'unrecognized_keys'
    ? describeStrays(issue.path, issue.keys)
    : `${fieldOf(issue.path)} breaks the import format (${issue.message})`;

/** Cards have the store's schema, which drops unknown fields silently: a misspelt `exitCode` would hide a failure. */
function droppedFields(given: unknown, kept: unknown, path: Path): string[] {
  if (given === kept || typeof kept !== 'object' || kept === null) return [];
  return Object.entries(given as JsonObject).flatMap(([key, value]) =>
    Object.hasOwn(kept, key)
      ? droppedFields(value, (kept as JsonObject)[key], [...path, key])
      : describeStrays(path, [key]),
  );
}

export function checkLine(line: LogLine): Line | { line: number; damage: string } {
  if ('damage' in line) return line;
  const { data, error } = lineSchema.safeParse(line.record);
  const card = data?.type === 'call' ? data.card : undefined;
  const faults = error?.issues.map(describe) ?? droppedFields(line.record.card, card, ['card']);
  return data && faults.length === 0 ? data : { line: line.line, damage: faults.slice(0, 3).join('. ') };
}
