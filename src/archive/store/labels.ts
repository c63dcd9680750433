// Titles and tags that people give. Each change is a new file, so that git merges never conflict.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { timeSchema } from '../../model/primitives.ts';
import { namesIn, readText, writeAtomically } from '../../system/files.ts';

const changeSchema = z.object({
  at: timeSchema,
  title: z.string().nullable().optional().describe('Null takes the title off'),
  tag: z.array(z.string()).optional(),
  untag: z.array(z.string()).optional(),
});
export type LabelChange = z.infer<typeof changeSchema>;

export interface Label {
  title?: string;
  tags?: string[];
}

/** Relative to the store. */
export const listLabelFiles = (storeDir: string): string[] =>
  namesIn(join(storeDir, 'labels')).flatMap((name) =>
    /^[^.]+\.\w+\.json$/.test(name) ? `labels/${name}` : [],
  );

/** Undefined for a damaged file. */
export function readChange(storeDir: string, file: string): LabelChange | undefined {
  try {
    return changeSchema.parse(JSON.parse(readText(join(storeDir, file))));
  } catch {
    return undefined;
  }
}

export const labelFile = (id: string, change: LabelChange): string =>
  `labels/${id}.${hash('sha256', JSON.stringify(change)).slice(0, 8)}.json`;

export function writeChange(storeDir: string, file: string, change: LabelChange): void {
  writeAtomically(join(storeDir, file), `${JSON.stringify(change)}\n`, { durable: true });
}

export const mapWords = (
  { at, title, tag, untag }: LabelChange,
  map: (text: string) => string,
): LabelChange => ({
  at,
  title: title && map(title),
  tag: tag?.map((each) => map(each)),
  untag: untag?.map((each) => map(each)),
});

/** For the title and for each tag, the latest change holds. */
export function labelAfter(changes: LabelChange[]): Label {
  let title: string | undefined;
  const tags = new Set<string>();
  for (const change of changes.toSorted((a, b) => a.at - b.at)) {
    if (change.title !== undefined) title = change.title ?? undefined;
    for (const tag of change.untag ?? []) tags.delete(tag);
    for (const tag of change.tag ?? []) tags.add(tag);
  }
  return { title, tags: tags.size > 0 ? [...tags].sort() : undefined };
}
