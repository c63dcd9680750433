import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { STORE_FORMAT, storedSessionSchema } from '../../../src/archive/store/format.ts';
import { settingsSchema } from '../../../src/archive/workspace/settings.ts';
import { readJson, run, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { published } from '../../team.ts';

const asFile = (schema: z.ZodType) =>
  `${JSON.stringify(z.toJSONSchema(schema, { io: 'input', reused: 'ref' }), null, 2)}\n`;

test('the published schemas are current', async () => {
  await expect(asFile(storedSessionSchema)).toMatchFileSnapshot(
    `../../../schemas/store-${STORE_FORMAT}.schema.json`,
  );
  await expect(asFile(settingsSchema)).toMatchFileSnapshot('../../../schemas/settings.schema.json');
});

// Never edit or regenerate a fixture: it stands for the stores that users have.
test.each(Array.from({ length: STORE_FORMAT }, (_, index) => index + 1))(
  'a store of format %i opens whole and stays unchanged',
  (format) => {
    const [folder, fixture] = [scratch(), join(import.meta.dirname, `fixtures/format-${format}`)];
    cpSync(fixture, join(folder, 'content'), { recursive: true });
    expect(run(folder, 'build', '--strict')).toMatchObject({ status: 0 });

    const files = textsBelow(fixture);
    const stored = Object.keys(files)
      .filter((path) => path.startsWith('sessions'))
      .map((path) => readJson(fixture, path));
    expect(stored.length).toBeGreaterThan(3);
    expect(
      published(folder)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(stored.map(({ session }) => session.id).sort());
    for (const { session, turns } of stored) {
      expect(readJson(folder, 'dist/sessions', session.id, 'session.json')).toMatchObject({
        session: { person: session.person },
        turns,
      });
    }
    const media = (paths: string[]) => paths.filter((path) => path.startsWith('media'));
    expect(media(Object.keys(textsBelow(join(folder, 'dist'))))).toEqual(media(Object.keys(files)));
    expect(textsBelow(join(folder, 'content'))).toEqual(files);
  },
);
