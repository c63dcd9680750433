import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { lineSchema } from '../../../src/ingest/readers/neutral/schema.ts';
import { STORE_FORMAT, storedSessionSchema } from '../../../src/archive/store/format.ts';
import { settingsSchema } from '../../../src/archive/workspace/settings.ts';
import { readJson, run, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { published } from '../../team.ts';

const asFile = (schema: z.ZodType) =>
  `${JSON.stringify(z.toJSONSchema(schema, { io: 'input', reused: 'inline' }), null, 2)}\n`;

test('the published schemas are current', async () => {
  await expect(asFile(storedSessionSchema)).toMatchFileSnapshot(
    `../../../schemas/store-${STORE_FORMAT}.schema.json`,
  );
  await expect(asFile(lineSchema)).toMatchFileSnapshot('../../../schemas/import-1.schema.json');
  await expect(asFile(settingsSchema)).toMatchFileSnapshot('../../../schemas/settings.schema.json');
});

/** Reads a stored file as its schema describes it, without the program's own code. */
function withParts(path: string) {
  const stored = readJson(path);
  const text = (stored.parts ?? [])
    .map((name: string) => readFileSync(join(path.replace(/json$/, 'parts'), name)))
    .join('');
  for (const item of text
    .split('\n')
    .filter(Boolean)
    .map((line: string) => JSON.parse(line))) {
    const entries = stored.turns.at(-1)?.entries;
    if (!item.type) stored.turns.push(item);
    else if (/^(reasoning|text|image|call)$/.test(item.type)) entries.at(-1).blocks.push(item);
    else entries.push(item);
  }
  return stored;
}

// Never edit or regenerate a fixture: it stands for the stores that users have.
test.each(Array.from({ length: STORE_FORMAT }, (_, index) => index + 1))(
  'a store of format %i opens whole and stays unchanged',
  (format) => {
    const [folder, fixture] = [scratch(), join(import.meta.dirname, `fixtures/format-${format}`)];
    cpSync(fixture, join(folder, 'content'), { recursive: true });
    expect(run(folder, 'build', '--strict')).toMatchObject({ status: 0 });

    const files = textsBelow(fixture);
    const stored = Object.keys(files)
      .filter((path) => /^sessions.*\.json$/.test(path))
      .map((path) => withParts(join(fixture, path)));
    expect(stored.length).toBeGreaterThan(3);
    expect(
      published(folder)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(stored.map(({ session }) => session.id).sort());
    for (const { session, turns } of stored) {
      expect(readJson(folder, 'dist/sessions', session.id, 'session.json')).toMatchObject({
        session: session.person ? { person: session.person } : {},
        turns,
      });
    }
    const media = (paths: string[]) => paths.filter((path) => path.startsWith('media'));
    expect(media(Object.keys(textsBelow(join(folder, 'dist'))))).toEqual(media(Object.keys(files)));
    expect(textsBelow(join(folder, 'content'))).toEqual(files);
  },
);
