import { expect, test } from 'vitest';
import { z } from 'zod';
import { EXTENSIONS, FORMATS, VIEWS } from '../../../src/analysis/export/choices.ts';
import { exportSession } from '../../../src/analysis/export/export.ts';
import { reviewSession } from '../../../src/analysis/export/review.ts';
import { exportSchema } from '../../../src/analysis/export/schema.ts';
import { exported, shop, sourceOf } from './fixture.ts';

test.each(FORMATS.flatMap((format) => VIEWS.map((view) => [format, view] as const)))(
  '%s, %s view',
  async (format, view) => {
    await expect(await exported(shop(), { format, view })).toMatchFileSnapshot(
      `golden/${view}.${EXTENSIONS[format]}`,
    );
  },
);

test('the surface scope', async () => {
  await expect(await exported(shop(), { scope: 'surface' })).toMatchFileSnapshot('golden/surface.md');
});

test('a tree of files', async () => {
  const { name, files } = await exportSession(sourceOf(shop()), { subagents: 'files' });
  expect([name, ...files.map(({ path }) => path)]).toEqual([
    'cap-the-checkout-retries',
    'INDEX.md',
    'session.md',
    'subagents/c41d0000-0123456789.md',
  ]);
  await expect(files[0].content).toMatchFileSnapshot('golden/INDEX.md');
  expect(files[1]!.content).not.toContain('Off by one');
  expect(files[2]!.content).toContain('Off by one');
});

test('a review pack', async () => {
  const { files } = reviewSession(sourceOf(shop()), { focus: 'Is three enough?', window: 3 });
  for (const { path, content } of files) await expect(content).toMatchFileSnapshot(`golden/review/${path}`);
});

test('the published schema is current, and describes every view', async () => {
  const schema = { title: 'A Sessionbook JSON export', ...z.toJSONSchema(exportSchema, { reused: 'ref' }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../schemas/export.schema.json',
  );
  for (const view of VIEWS) {
    const document = JSON.parse(
      await exported(shop(), { format: 'json', view, subagents: 'inline', extras: ['tools'] }),
    );
    expect(Object.keys(document)).toEqual(['schema', 'session', 'scope', 'stats', 'turns']);
    expect(exportSchema.parse(document)).toEqual(document);
  }
});
