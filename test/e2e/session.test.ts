import { expect, it } from 'vitest';
import { accessibilityViolations, describeInBrowser, PHONE, scrollsSideways } from './browser.ts';
import { focusedId, isInView, openEverything, siteOf, soon } from './session-site.ts';
import { MEDIA, TOUR } from './session-tour.ts';

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

describeInBrowser('a session page', () => {
  const { open } = siteOf(TOUR, MEDIA);

  it('says on its first screen what was asked and changed, with links to the evidence', async () => {
    const page = await open('tour/');
    expect(await page.innerText('.brief')).toMatch(
      /Asked\s+Fix the retry[^]*Changed\s+retry\.ts, NOTES\.md \+2 −1\s+Checked\s+1 passed/,
    );
    expect(await isInView(page, '.attention')).toBe(true);
    await page.click('.brief >> text=retry.ts');
    await page.click('#file-1 .to-edit');
    await soon(() => isInView(page, '#t1-s4-c1 .diff')).toBe(true);
    expect(await focusedId(page)).toBe('t1-s4-c1');
  });

  it('takes the request that led to work for what was asked', async () => {
    expect(await (await open('fork/')).innerText('.brief')).toMatch(/^Asked\s+Once more/);
  });

  it('keeps its sticky toolbar to one line in a narrow window', async () => {
    const page = await open('tour/', { viewport: { width: 800, height: 600 } });
    expect((await page.locator('.toolbar').boundingBox())!.height).toBeLessThan(56);
    expect(await scrollsSideways(page)).toBe(false);
  });

  it('gives every kind of call one row with its result', async () => {
    const page = await open('tour/?depth=full');
    await openEverything(page);
    const rows = await page.locator('#t1 .call:not(.subagent *) > .row > summary').allInnerTexts();
    expect(
      rows.map((row) =>
        row
          .replace(/\s+/g, ' ')
          .replace(/\S+\/ /, '')
          .trim(),
      ),
    ).toEqual([
      'Run npm test 1 failed · 8 s',
      'Read a.ts lines 7–8',
      'Read b.ts lines 7–8',
      'Search retry 1 hit',
      'Edit retry.ts +1 −1',
      'Write NOTES.md +1',
      'Run npm test 1 passed',
      'Run cat short.log',
      'Run cat long.log',
      'Search the web backoff 2 results',
      'Todos Repair 1 of 2 done',
      'Ask Which limit? Five',
      'Plan Slow down Approved',
      'Script await tools.bash("ls") 1 call',
      'Run ls',
      'tracker_get SHOP-7',
      'Delegate Review it',
      'Edit locked.ts Denied',
      'Run sleep 9 No result recorded',
    ]);
    expect(await page.locator('#t1 .group .call').count()).toBe(3);
    expect(await page.locator('#t1-s5-c1 li a').allInnerTexts()).toEqual(['Backoff explained']);
    expect(await page.textContent('#t1-s5-c3 li.done')).toContain('Chosen: Five');
    expect(await page.locator('#t1-s5-c5 #t1-s5-c5-c1').count()).toBe(1);
    expect(await page.textContent('#t1-s5-c8 .notes')).toContain('Approval denied: Not that file');
    expect(await page.getAttribute('#t1-s2-c1 ol', 'start')).toBe('7');
    await soon(() => page.$$eval('main img', (images) => images.map((image) => image.naturalWidth))).toEqual([
      1,
    ]);
  });

  it('labels what was superseded, abandoned, inherited, retried, interrupted or left unanswered', async () => {
    const page = await open('tour/');
    const labels = {
      t1: [
        'GitHub token',
        '<img src=x>',
        'Image not available',
        'notes.pdf',
        '09:00 · 1 min 5 s · 1.2K tokens',
        '5 steps',
      ],
      t2: ['Superseded'],
      t3: ['Abandoned'],
      t4: ['Inherited'],
      t5: [
        'Context compacted',
        'Retried',
        'Sent while the agent worked',
        'Part of the log could not be read',
        'Interrupted',
      ],
      t6: ['/model', 'Unanswered'],
    };
    for (const [id, texts] of Object.entries(labels))
      for (const text of texts) expect(await page.innerText(`#${id}`)).toContain(text);
  });

  it('shows a failure’s key lines and links to the later pass', async () => {
    const page = await open('tour/?depth=full');
    expect(await page.innerText('#t1-s1-c1 .failure')).toContain('FAIL retry.test.ts');
    await page.click('text=Passed later >> visible=true');
    await soon(() => focusedId(page)).toBe('t1-s4-c3');
    expect(await page.locator('.outline a:has([role=img]) b').allInnerTexts()).toEqual(['1', '5']);
    expect(await page.locator('.outline a[href="#t1"] .bad').count()).toBe(0);
  });

  it('highlights code in view, and keeps word changes and search marks', async () => {
    const page = await open('tour/?mark=delay#t1-s4-c1');
    await soon(() => page.locator('#t1-s4-c1 .tok-keyword').allInnerTexts()).toEqual(['const', 'const']);
    expect(await page.locator('#t1-s4-c1 :is(del, ins)').allInnerTexts()).toEqual(['100', '250']);
    expect(await page.locator('mark').allInnerTexts()).toEqual(['delay', 'delay']);
  });

  it('folds the middle of an output, and loads a very long one and raw input on request', async () => {
    const page = await open('tour/#t1-s4-c4');
    await soon(() => page.innerText('#t1-s4-c4 .output')).toMatch(/line 8\s+Show 40 more\s+line 49/);
    expect(await page.textContent('#t1-s4-c4')).toContain('line 30');
    expect(await page.content()).not.toContain('entry 1500');
    await page.click('#t1-s4-c5 summary');
    await page.click('text=Show 2,980 more');
    await soon(() => page.innerText('#t1-s4-c5')).toContain('entry 1500');
    await page.click('#t1-s4-c5 >> text=Raw input');
    await soon(() => page.innerText('#t1-s4-c5')).toContain('"timeout": 4321');
  });

  it('marks a word that lies in a cut part', async () => {
    const page = await open('tour/?mark=1777#t1-s4-c5');
    await soon(() => isInView(page, 'mark')).toBe(true);
  });

  it.each([
    ['while/retry.ts#t1-s4-c1', ['while/', 'retry.ts']],
    ['entry+1777#t1-s4-c5', ['entry 1777']],
    ['https://example.com/a#t1-s5-c1', ['Backoff explained']],
    ['shop/src/a.ts#t1-s2-c1', ['a.ts']],
  ])('marks %s where the page shows it', async (address, marks) => {
    const page = await open(`tour/?mark=${address}`);
    await soon(() => page.locator('mark').allTextContents()).toEqual(expect.arrayContaining(marks));
  });

  it('folds subagents under their call at any depth, and lists those that no call names', async () => {
    const page = await open('tour/#t1-s5-c7');
    await page.click('[id="child--t1"] .work > summary');
    await page.click('[id="child--t1-s1-c1"] summary');
    await soon(() => page.innerText('#t1-s5-c7')).toContain('Found bedrock.');
    expect(await page.innerText('.other-subagents')).toContain('The stray');
    await page.click('text=The dig');
    await soon(() => page.locator('.breadcrumb a').allInnerTexts()).toEqual(['The tour', 'The review']);
    expect(await (await open('fork/')).getAttribute('.byline a', 'href')).toBe('../../sessions/tour/');
  });

  it('takes a stale link to the nearest place, with a note', async () => {
    const page = await open('tour/#t40-s2-c1');
    await soon(() => page.innerText('#t6')).toContain('t40-s2-c1 is not in this session');
  });

  it('shows only what was in the model’s context, until a link leads out of it', async () => {
    const page = await open('tour/');
    await page.getByRole('switch').check();
    const shown = () => page.locator('.turn:visible').evaluateAll((turns) => turns.map(({ id }) => id));
    expect(await shown()).toEqual(['t1', 't4', 't5', 't6']);
    await page.reload();
    await soon(shown).toHaveLength(4);
    await page.evaluate(() => (location.hash = 't2'));
    await soon(shown).toHaveLength(6);
  });

  it('follows the keyboard map', async () => {
    const page = await open('tour/', CLIPBOARD);
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    for (const [key, id] of [
      ['J', 't1'],
      ['J', 't2'],
      ['K', 't1'],
      ['e', 't1-s1-c1'],
      ['e', 't5-s1-c1'],
      ['E', 't1-s1-c1'],
      ['j', 't1'],
      ['j', 't1-s4-c1'],
    ]) {
      await page.keyboard.press(key!);
      await soon(() => focusedId(page)).toBe(id);
    }
    await page.keyboard.press('Enter');
    expect(await page.isVisible('#t1-s4-c1 .diff')).toBe(true);
    await page.keyboard.press('y');
    await soon(clipboard).toMatch(/\/sessions\/tour\/#t1-s4-c1$/);
    await page.keyboard.press('m');
    await soon(clipboard).toContain('Fix the retry');
    await page.keyboard.press('x');
    expect(await page.isVisible('#t5-s1-c1 .output')).toBe(true);
    await page.keyboard.press('1');
    expect([await page.isVisible('.journal'), await page.isVisible('#t1')]).toEqual([true, false]);
    expect(page.url()).toContain('depth=journal');
  });

  it('copies a link to a turn, a step or a call', async () => {
    const page = await open('tour/?depth=full', CLIPBOARD);
    for (const id of ['t1', 't1-s4', 't1-s4-c2']) {
      await page.click(`a[data-copy][href="#${id}"]`);
      await soon(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(
        new RegExp(`/tour/#${id}$`),
      );
    }
  });

  it('reads without JavaScript', async () => {
    const page = await open('tour/', { javaScriptEnabled: false });
    expect([await page.isVisible('.journal-item'), await page.isVisible('.depths')]).toEqual([true, false]);
    expect(await page.innerText('#t1')).toMatch(/Fix the retry[^]*5 steps/);
    await page.click('#t1 .work > summary');
    expect(await page.getAttribute('#t1 .work a:visible', 'href')).toBe('session.md');
    await page.click('.rail >> text=The review');
    expect(await page.innerText('main')).toContain('The retry is sound.');
  });

  it('prints the Full depth with its cards open and no controls', async () => {
    const page = await open('tour/?depth=full');
    await page.waitForSelector('#t1-s4-c1');
    await page.emulateMedia({ media: 'print' });
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    const shown = ['#t1-s4-c1 .diff', '.toolbar', '.outline'].map((selector) => page.isVisible(selector));
    expect(await Promise.all(shown)).toEqual([true, false, false]);
  });

  it.each(['light', 'dark'] as const)('is accessible in the %s theme', async (colorScheme) => {
    const page = await open('tour/#t1-s4-c1', { colorScheme });
    await page.waitForSelector('.tok-keyword');
    expect(await accessibilityViolations(page)).toEqual([]);
    await openEverything(page);
    await page.waitForSelector('[id="child--t1"]');
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.keyboard.press('1');
    expect(await accessibilityViolations(page)).toEqual([]);
  });

  it('fits a phone, keeps file names whole, and opens the outline as a sheet', async () => {
    const page = await open('tour/?depth=full', PHONE);
    await openEverything(page);
    expect(await scrollsSideways(page)).toBe(false);
    expect(
      await page.$eval('#t1-s4-c1 .path > :last-child', (name) => name.scrollWidth <= name.clientWidth),
    ).toBe(true);
    expect(await accessibilityViolations(page)).toEqual([]);
    await page.click('.actions >> text=Outline');
    await page.click('.outline >> text=Go on');
    await soon(() => focusedId(page)).toBe('t5');
    expect(await page.isVisible('.outline')).toBe(false);
  });
});
