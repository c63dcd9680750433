import { afterAll, beforeAll, expect, test } from 'vitest';
import { prompt, reasoning, session, shell, step, text, turn } from '../builders.ts';
import { serve, succeed } from '../cli.ts';
import { scratch } from '../folders.ts';
import { delegated } from '../analysis/replay/sessions.ts';
import { store } from '../analysis/search/site.ts';
import { describeInBrowser, openPage } from './browser.ts';

describeInBrowser('replay of a session that loads in parts, and has no times', () => {
  const folder = scratch();
  let site: Awaited<ReturnType<typeof serve>>;
  const open = (rest: string) => openPage(`${site.url}sessions/long/${rest}`);

  beforeAll(async () => {
    const filler = 'A line of output.\n'.repeat(18);
    const work = (count: number) => Array.from({ length: count }, () => step([shell('make', filler)]));
    const turns = Array.from({ length: 60 }, (_, index) =>
      turn([
        prompt(`Build target number ${index} of the project`),
        ...work(4),
        step([text('Built. '.repeat(400))]),
      ]),
    );
    const delegation = (id: string) => turn([prompt('Ask another agent'), step([delegated(id, 0, 0)])]);
    const huge = turn([
      prompt('Build it all'),
      ...work(120),
      { type: 'report', text: 'All built.' },
      ...work(1),
      step([reasoning('That was all.'), text('Built.')]),
    ]);
    store(
      folder,
      session([...turns, huge, delegation('child')], { id: 'long' }),
      session([delegation('grandchild')], { id: 'child', parent: 'long' }),
      session([turn([prompt('The deepest task'), step([text('Done.')])])], {
        id: 'grandchild',
        parent: 'child',
      }),
    );
    succeed(folder, 'build', '--no-search');
    site = await serve(folder);
  });
  afterAll(() => site.stop());

  test('starts from the journal, says that it steps evenly, and returns to the journal', async () => {
    const page = await open('');
    await page.keyboard.press('p');
    await page.getByText('No usable times').waitFor();
    expect([await page.isVisible('#t1 .prompt'), await page.isVisible('.journal-depth')]).toEqual([
      true,
      false,
    ]);
    await page.keyboard.press('Escape');
    expect(await page.isVisible('.journal-depth')).toBe(true);
  });

  test('loads the next part before the playhead gets there', async () => {
    const reading = await open('');
    const next = Number(await reading.locator('.turns > [data-slot]').first().getAttribute('data-from'));
    const page = await open(`?replay=t${next - 1}.0`);
    await page.waitForSelector(`#t${next}`, { state: 'attached' });
    expect([await page.isVisible(`#t${next - 1}`), await page.isVisible(`#t${next}`)]).toEqual([true, false]);
  });

  test('finds an entry without an address in work that was moved out', async () => {
    const page = await open('?replay=t61-s121.0');
    await page.waitForSelector('#t61-s121-c1[data-running]');
    await page.keyboard.press('ArrowLeft');
    await page.waitForSelector('#t61 .report[data-edge="last"]');
    expect(await page.isVisible('#t61-s121')).toBe(false);
  });

  test('finds the reasoning before an answer, whose step is on the page already', async () => {
    const page = await open('?replay=t61-s122.0');
    await page.waitForSelector('#t61 .reasoning[data-edge="last"]');
    expect(await page.isVisible('#t61-s122')).toBe(false);
  });

  test('opens at a moment two subagents deep', async () => {
    const page = await open('?replay=grandchild--t1.0');
    await page.waitForSelector(
      '#t62-s1-c1[data-running] #child--t1-s1-c1[data-running] #grandchild--t1 .prompt',
    );
    expect(await page.isVisible('#grandchild--t1-s1')).toBe(false);
  });

  test('says when a part does not load, and tries again at the next move', async () => {
    const page = await open('?replay=t1.0');
    await page.getByText('No usable times').waitFor();
    await page.route('**/sessions/child/', (route) => route.fulfill({ status: 503 }));
    await page.evaluate(() => (location.hash = 'grandchild--t1'));
    await page.getByText('Part of the session did not load').waitFor();
    await page.unrouteAll();
    await page.getByRole('slider').press('ArrowLeft');
    await page.waitForSelector('#child--t1');
  });
});
