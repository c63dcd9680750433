// One real DSH, and one session that the tests go through in order. Set SCREENSHOTS to a folder to keep pictures.
import { existsSync, globSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../folders.ts';
import { write } from '../team.ts';
import { missing, openHarness } from './dsh/harness.ts';
import type { Script } from './dsh/model.ts';
import { imitateSidebarDsh } from './dsh/sidebar.ts';

const TOKEN = `ghp_${crypto.randomUUID().replaceAll('-', '')}Qx7Z`;
const HARMLESS = 'Blue7-Lantern-42';
const SOON = { timeout: 20_000 };

const scriptFor = (gate: string): Script => ({
  'Retry failed uploads': [
    {
      reasoning: 'Uploads fail on a 503. I should see who calls upload() before I change it.',
      call: [
        'subagent',
        { description: 'Find callers', prompt: 'List the callers of upload()', run_in_background: false },
      ],
    },
    {
      call: [
        'write',
        { file_path: 'src/retry.js', content: `export const TRIES = 3;\nexport const token = '${TOKEN}';\n` },
      ],
    },
    {
      reasoning: 'Three tries cover a short outage.',
      after: gate,
      text: 'Uploads are now tried three times, with a growing pause.',
    },
  ],
  'List the callers': [{ reasoning: 'One search will do.', text: 'Only sync.js calls it.' }],
  'Document the sample login': [
    { call: ['write', { file_path: 'docs/login.md', content: `DB_PASSWORD=${HARMLESS}\n` }] },
    { text: 'The sample login is in docs/login.md.' },
  ],
  'Export this conversation': [
    { call: ['sessionbook_export_session', { output: '/tmp/elsewhere.md' }] },
    { call: ['sessionbook_export_session', { format: 'text' }] },
    { call: ['skill', { name: 'session-review' }] },
    { text: 'The export is in the workspace.' },
  ],
  'Delegate the notes': [
    { call: ['subagent', { description: 'Notes', prompt: 'Write the notes', run_in_background: false }] },
    { text: 'The notes are written.' },
  ],
  'Write the notes': [
    { call: ['write', { file_path: 'NOTES.md', content: 'Three tries.\n' }] },
    { text: 'Done.' },
  ],
  'Say hello': [{ text: 'Hello.' }],
});

describe.skipIf(missing)('the plugin in DSH', () => {
  const folder = missing ? '' : scratch();
  const gate = join(folder, 'go-on');
  let dsh: Awaited<ReturnType<typeof openHarness>>;
  let [browser, page] = [] as unknown as [Browser, Page];
  let [workspaceId, sessionId] = ['', ''];
  const faults: string[] = [];

  const api = (method: string, payload: object) =>
    page.evaluate(
      async (request) => {
        const headers = { 'content-type': 'application/json' };
        const response = await fetch(`/api/${request.method}`, {
          method: 'POST',
          headers,
          body: JSON.stringify(request),
        });
        return (await response.json()).result.value;
      },
      { type: 'client-request', rpcId: crypto.randomUUID(), method, payload },
    );
  const prompt = (text: string, id = sessionId) =>
    api('session.prompt', { sessionId: id, mode: 'queue', content: [{ type: 'text', text }] });
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const tab = (name: string) => page.getByRole('tab', { name });
  const chip = () => button(/^Journal: /);
  const journal = () => page.getByRole('region', { name: 'Journal' });
  const panel = () => page.getByRole('dialog', { name: 'Export with Sessionbook' });
  const exportsFolder = () => join(dsh.workspace, 'sessionbook-exports');
  const exported = () => (existsSync(exportsFolder()) ? readdirSync(exportsFolder()) : []);
  const logPath = () => globSync(join(dsh.home, '.dsh/sessions/*', sessionId, 'session.jsonl*'))[0]!;
  const savedPath = () => panel().getByLabel('Path', { exact: true }).inputValue();
  const savedText = async () => readFileSync(await savedPath(), 'utf8');

  async function photograph(name: string) {
    if (!process.env.SCREENSHOTS) return;
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.waitForTimeout(500);
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
    }
  }

  /** Types a command, and returns the file or folder that it adds. */
  async function book(words: string) {
    const before = exported();
    await page.locator('textarea').fill(`/book ${words}`);
    await page.keyboard.press('Enter');
    await expect
      .poll(() => exported().filter((name) => !name.startsWith('.') && !before.includes(name)), SOON)
      .toHaveLength(1);
    const path = join(
      exportsFolder(),
      exported().find((name) => !name.startsWith('.') && !before.includes(name))!,
    );
    await page.getByText(path).first().waitFor({ state: 'attached' });
    return path;
  }

  beforeAll(async () => {
    dsh = await openHarness(folder, scriptFor(gate));
    dsh.sessionbook('plugin', 'dsh');
    const url = await dsh.startDsh();
    browser = await dsh.launchBrowser();
    page = await browser.newPage({ locale: 'en-US', viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(SOON.timeout);
    page.on('pageerror', ({ message }) => faults.push(message));
    await page.goto(url);
    await button('Continue').click();
    workspaceId = (await api('workspace.create', { path: dsh.workspace })).workspace.workspaceId;
    ({ sessionId } = await api('session.create', { workspaceId }));
    await prompt('Retry failed uploads up to three times');
    await api('session.rename', { sessionId, title: 'Upload retries' });
    await page.reload();
  });

  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail')
      await photograph(`failed-${task.name.slice(0, 20).replaceAll('/', '')}`);
    expect(faults.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await dsh?.close();
  });

  test('the chip shows the work item and phase, and opens a journal that follows the session', async () => {
    await page.getByText('Upload retries').first().click();
    await expect.poll(() => chip().textContent(), SOON).toMatch(/Retry failed uploads.* (Build|Fix)$/);
    await chip().press('Enter');
    await journal().getByText('src/retry.js').first().waitFor();
    await photograph('running');
    writeFileSync(gate, '');
    await journal().getByText('Uploads are now tried three times').last().waitFor();
    await expect.poll(() => chip().textContent(), SOON).toMatch(/Your turn$/);
    await prompt('Document the sample login for new developers');
    await journal().getByText('The sample login is in docs/login.md').first().waitFor();
    if (process.env.SCREENSHOTS) await journal().locator('.journal-goal').first().click();
    await photograph('journal');
  });

  test('a row jumps to its turn in the chat', async () => {
    await journal().locator('.journal-turns').last().click();
    await expect
      .poll(() => page.locator(':focus').first().textContent(), SOON)
      .toContain('Document the sample login');
    expect(await tab('Chat').getAttribute('aria-selected')).toBe('true');
  });

  test('the transcript and its replay run in a sandbox', async () => {
    await tab('Journal').click();
    await button('Replay').click();
    const frame = page.frameLocator('iframe[title="Transcript"]');
    await frame.getByRole('slider').waitFor();
    await photograph('replay');
    await button('Close').click();
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.locator('body[data-ds-dark-theme]').waitFor();
    await button('Transcript').click();
    await frame.locator('html[data-theme="dark"]').waitFor();
    await frame.getByRole('button', { name: 'Full', exact: true }).click();
    await frame.getByText('Find callers').first().waitFor();
    await photograph('transcript');
    expect(await frame.locator('html').innerHTML()).not.toContain(TOKEN);
    await page.keyboard.press('Escape');
    await page.locator('iframe').waitFor({ state: 'detached' });
    expect(await button('Transcript').evaluate((own) => own.matches(':focus'))).toBe(true);
  });

  test('summaries come from the session’s own model, in the chosen language, once they are on', async () => {
    expect(await journal().textContent()).not.toContain('A title by the model');
    await journal().getByLabel('Model summaries').check();
    await journal().getByText('A title by the model').first().waitFor();
    await journal().getByLabel('Language of the summaries').selectOption('zh');
    await journal().getByText('模型写的标题').first().waitFor();
    await journal().getByLabel('Model summaries').uncheck();
    await journal().getByText('Retry failed uploads up to').first().waitFor();
  });

  test('the button lists what will be masked before it writes, and its export equals the command line’s', async () => {
    await button('Export').press('Enter');
    await panel().getByText('Check what is masked').waitFor();
    await photograph('masks');
    expect(exported()).toEqual([]);
    expect(await panel().textContent()).toMatch(/2 turns · 6 steps.*1 subagent.*Reasoning: 126 characters/);
    expect(await panel().innerHTML()).not.toContain(TOKEN);
    await button('Save').click();
    expect(await savedText()).toBe(dsh.sessionbook('export', logPath()));
    expect(await savedText()).toContain('Only sync.js calls it.');
    expect(readFileSync(join(exportsFolder(), '.gitignore'), 'utf8')).toBe('*\n');

    await panel()
      .getByLabel(/DB_PASSWORD/)
      .uncheck();
    await button('Save').click();
    expect(await savedText()).toContain(HARMLESS);
    expect(await savedText()).not.toContain(TOKEN);
    await panel()
      .getByLabel(/DB_PASSWORD/)
      .check();

    await panel().getByLabel('Review pack').check();
    await button('Save').click();
    expect(await panel().getByLabel('Prompt for the reviewer').inputValue()).toContain(await savedPath());
    await photograph('review');

    await panel().getByLabel('Reasoning', { exact: true }).check();
    await panel().getByLabel('HTML').check();
    await button('Save').click();
    const html = dsh.sessionbook('export', logPath(), '--view', 'reasoning', '--format', 'html');
    expect(await savedText()).toBe(html);
    const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(html);
    await page.keyboard.press('Escape');
  });

  test('one click then exports in the remembered format', async () => {
    await button('Export').click();
    expect(await savedPath()).toBe(join(exportsFolder(), 'upload-retries-reasoning.html'));
    await button('Close').click();
  });

  test('/book answers with a path, and is no message to the model', async () => {
    await tab('Chat').click();
    expect(readFileSync(await book('conversation'), 'utf8')).toContain(
      'Retry failed uploads up to three times',
    );
    expect(readFileSync(join(await book('review the pauses'), 'REVIEW.md'), 'utf8')).toContain('the pauses');
    await photograph('command');
    expect(await page.getByText('The script has no reply').count()).toBe(0);

    const other = (await api('session.create', { workspaceId })).sessionId;
    await prompt('Say hello', other);
    await expect
      .poll(async () => (await api('session.list', {})).items.some(({ running }: any) => running), SOON)
      .toBe(false);
    expect(readFileSync(await book('latest jsonl'), 'utf8')).toContain('Hello.');
  });

  test('the agent’s tool checks its arguments, and always redacts', async () => {
    await prompt('Export this conversation as text');
    await page.getByText('The export is in the workspace.').waitFor();
    const text = readFileSync(join(exportsFolder(), 'upload-retries.txt'), 'utf8');
    expect(text).toContain('Unrecognized key: "output"');
    expect([TOKEN, HARMLESS].filter((value) => text.includes(value))).toEqual([]);
    expect(readFileSync(await book('md'), 'utf8')).toContain('# Review a session');
  });

  test('a link that the chat cannot show opens the transcript there', async () => {
    await prompt('Delegate the notes');
    await tab('Journal').click();
    await journal().locator('.journal-item summary', { hasText: 'The notes are written' }).click();
    await journal().getByRole('link', { name: 'NOTES.md' }).last().click();
    const target = page.frameLocator('iframe').locator('[data-target]');
    expect(await target.textContent()).toContain('NOTES.md');
    await button('Close').click();
    await tab('Chat').click();
  });

  test('its channel refuses another origin', () => {
    const post = `fetch(process.argv[1], { method: 'POST', headers: { origin: 'http://127.0.0.1:1' } })`;
    const address = new URL('/sessionbook/rememberedOrder', page.url()).href;
    expect(dsh.run('node', '-e', `${post}.then(({ status }) => console.log(status))`, address)).toBe('403\n');
  });

  test('once an archive is joined, the end of a turn keeps the session', async () => {
    const archive = join(folder, 'archive');
    dsh.run('git', 'init', '-q', '-b', 'main', archive);
    write(archive, 'sessionbook.config.json', '{}');
    onTestFinished(() => void dsh.sessionbook('leave'));
    expect(dsh.sessionbook('join', archive, '--yes', '--as', 'tester', '--all-projects')).toMatch(
      /^Hooks +DSH/m,
    );
    await prompt('Say hello to the archive');
    const stored = () =>
      globSync(join(archive, 'content/sessions/**/*.json')).map((file) => readFileSync(file, 'utf8'));
    await expect
      .poll(() => stored().join().includes('Say hello to the archive'), { timeout: 120_000 })
      .toBe(true);
    const { hooks } = JSON.parse(dsh.sessionbook('status', '--json'));
    expect(hooks).toContainEqual(expect.objectContaining({ agent: 'dsh', health: 'working' }));
  });

  test('where DSH has a right sidebar, the chip opens the journal there', async () => {
    const blank = await browser.newPage();
    await blank.evaluate(imitateSidebarDsh);
    await blank.addScriptTag({ path: join(dsh.home, '.dsh/sessionbook/web/client.js') });
    await blank.getByRole('button', { name: /^Journal: / }).click();
    await blank.locator('aside').getByText('Sessionbook does not answer').waitFor();
    await blank.close();
  });

  test('it follows DSH’s language', async () => {
    await button('Settings').click();
    await button('English').click();
    await page.getByText('中文', { exact: true }).click();
    await page.keyboard.press('Escape');
    await button(/^工作日志: .*等你回复/).click();
    await button('回放').waitFor();
    await photograph('chinese');
    await page.setViewportSize({ width: 390, height: 844 });
    await photograph('phone');
    await button('导出').click();
    await button('保存').waitFor();
    await photograph('phone-panel');
  });
});
