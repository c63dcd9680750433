import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { updateMembership } from '../../../src/archive/workspace/personal.ts';
import { parseBook } from '../../../src/commands/plugin/book.ts';
import { createEngine } from '../../../src/commands/plugin/engine.ts';
import { succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { assistant, chat, log, request, call, text, turn, user } from '../../ingest/readers/dsh/logs.ts';
import { idOf, write, writeLog } from '../../team.ts';

const TOKEN = `ghp_${crypto.randomUUID().replaceAll('-', '')}Qx7Z`;
const [OWN, OLDER, BLANK, FOREIGN] = ['1111aaaa', '2222bbbb', '2222cccc', '3333dddd'].map(
  (id) => `session-${id}`,
) as [string, string, string, string];

afterEach(() => vi.unstubAllEnvs());

function setUp(config: object = {}) {
  const folder = realpathSync(scratch());
  for (const name of ['XDG_CONFIG_HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, join(folder, name));
  const cwd = join(folder, 'lamp');
  mkdirSync(cwd);
  const cwdOf = (id: string) => (id === FOREIGN ? '/work/other' : cwd);
  let revision = 0;
  function record(id: string, events: object[], header: object = {}) {
    write(folder, `dsh/${id}/session.v4.jsonl`, log(events, { id, cwd: cwdOf(id), ...header }));
    revision++;
  }
  record(OWN, [...chat(1, 'Trim the wick'), ...chat(2, `Push with ${TOKEN}`)]);
  record(OLDER, chat(1, 'Polish the glass'));
  record(FOREIGN, chat(1, 'Another project'));
  const ask = vi.fn(async (): Promise<any> => ({ content: '{"title":"Wick","result":"Trimmed."}' }));
  const engine = createEngine(
    {
      sessions: async () =>
        [FOREIGN, BLANK, OWN, OLDER].map((id) => ({ id, cwd: cwdOf(id), isSubagent: false })),
      logOf: async (id) => ({ path: join(folder, `dsh/${id}/session.v4.jsonl`), cwd: cwdOf(id) }),
      revisionOf: async () => revision,
      modelOf: async () => 'test-model',
      ask,
    },
    config,
  );
  const panel = (method: string, ...args: unknown[]) => engine.panel(method, args) as Promise<any>;
  const book = async (typed: string) => readFileSync(await engine.command(OWN, typed), 'utf8');
  return { folder, cwd, engine, panel, book, record, ask };
}

test.each([
  ['', {}],
  ['HTML reasoning surface', { format: 'html', content: 'reasoning', scope: 'surface' }],
  ['963e md', { reference: '963e', format: 'markdown' }],
  ['handoff latest', { content: 'handoff', reference: 'latest' }],
  ['review latest the JSON  parser', { content: 'review', reference: 'latest', focus: 'the JSON  parser' }],
  ['review reasoning about 2024', { content: 'review', focus: 'reasoning about 2024' }],
  ['review dead code', { content: 'review', focus: 'dead code' }],
])('/book %s', (typed, wish) => expect(parseBook(typed)).toEqual(wish));

test('/book names a typo or a second choice, and writes nothing', async () => {
  const { book, cwd } = setUp();
  await expect(book('reasonning')).rejects.toThrow('"reasonning" is not known. /book takes');
  await expect(book('html json')).rejects.toThrow('"json" is one choice too many');
  expect(readdirSync(cwd)).toEqual([]);
});

test('other sessions are those of this workspace that have a turn', async () => {
  const { book, engine } = setUp();
  expect(await book('latest')).toContain('Polish the glass');
  expect(await book('2222b handoff')).toContain('Polish the glass');
  await expect(book('2222')).rejects.toThrow('matches 2 sessions');
  await expect(book('2222c')).rejects.toThrow('has no turn yet');
  await expect(engine.tool(OWN, 'sessionbook_read_turns', { session: FOREIGN })).rejects.toThrow(
    'No session in this workspace',
  );
});

test('a tool reads no other session that is kept out of the archive', async () => {
  const { book, engine, record } = setUp();
  const read = (caller: string, session: string) =>
    engine.tool(caller, 'sessionbook_read_turns', { session });
  expect(await read(OWN, 'latest')).toContain('Polish the glass');
  record(OLDER, chat(1, 'Polish the glass #private'));
  record(BLANK, chat(1, 'Find a cloth'), { origin: 'subagent', parentSession: OLDER });
  for (const session of ['2222b', '2222c'])
    await expect(read(OWN, session)).rejects.toThrow('private, excluded or removed');
  expect(await read(OLDER, '2222c')).toContain('Find a cloth');
  expect(await book('2222b')).toContain('Polish the glass');
});

test('a tool’s failure does not quote the personal settings', async () => {
  const { engine, folder } = setUp();
  write(folder, 'XDG_CONFIG_HOME/sessionbook/settings.yaml', 'redact:\n  words: [Nightjar, "Skylark]\n');
  const fault = await engine.tool(OWN, 'sessionbook_read_turns', {}).catch(String);
  expect(fault).toMatch(/settings\.yaml.*line \d/);
  expect(fault).not.toContain('Nightjar');
});

test('the folder and the format are settings, and a wrong one is named', async () => {
  const { engine, cwd, panel } = setUp({ folder: 'out/book', format: 'txt' });
  expect(await engine.command(OWN, '')).toMatch(new RegExp(`^${cwd}/out/book/.*\\.txt$`));
  expect(await panel('rememberedOrder')).toEqual({ content: 'full', format: 'text' });
  await expect(setUp({ format: 'pdf' }).book('')).rejects.toThrow(/cordis\.patch\.yml[^]*format/);
  await expect(setUp({ folder: '.' }).book('')).rejects.toThrow('not a folder inside the workspace');
});

test('files go neither through a link nor among the project’s own', async () => {
  const linked = setUp();
  const outside = scratch();
  symlinkSync(outside, join(linked.cwd, 'sessionbook-exports'));
  await expect(linked.engine.tool(OWN, 'sessionbook_export_session', {})).rejects.toThrow(
    'inside the workspace',
  );
  expect(readdirSync(outside)).toEqual([]);

  const { cwd, book } = setUp({ folder: 'docs' });
  write(cwd, 'docs/guide.md', '');
  await expect(book('')).rejects.toThrow('holds other files');
  expect(existsSync(join(cwd, 'docs/.gitignore'))).toBe(false);
});

test('an unticked value is in clear in that export alone, and only the chosen turns’ values are listed', async () => {
  const { panel, book, engine } = setUp();
  const order = { content: 'full' };
  const first = await panel('preview', OWN, { order: { ...order, turns: [1] }, unticked: [] });
  expect(first).toMatchObject({ masked: [], hasNewMasks: false });
  const { masked } = await panel('preview', OWN, { order, unticked: [] });
  expect(masked).toMatchObject([{ kind: 'GitHub token', anchor: 't2' }]);

  const { path } = await panel('save', OWN, { order, unticked: [masked[0].id] });
  expect(readFileSync(path, 'utf8')).toContain(TOKEN);
  expect((await panel('preview', OWN, { order, unticked: [] })).hasNewMasks).toBe(true);
  const others = [book(''), engine.tool(OWN, 'sessionbook_read_turns', {}), panel('journal', OWN, '')];
  expect(JSON.stringify(await Promise.all(others))).not.toContain(TOKEN);
});

test('the journal is sent only when it has changed, and the chip tells a question from work', async () => {
  const { panel, record } = setUp();
  const { stamp } = await panel('journal', OWN, '');
  expect(await panel('journal', OWN, stamp)).toEqual({ stamp });
  const questions = { questions: [{ id: 'q', question: 'Which wick?' }] };
  const asking = [
    assistant([text('One thing.'), request('c1', 'ask_user_question', questions)]),
    call('c1', 'ask_user_question', questions),
  ];
  record(OWN, turn(1, [user('Replace the wick'), ...asking]).slice(0, -2));
  expect((await panel('journal', OWN, stamp)).value.journal.turns).toHaveLength(1);
  expect((await panel('activity', OWN, '')).value).toMatchObject({
    goal: 'Replace the wick',
    isWaiting: true,
  });
});

test('no model is asked before summaries are on; it sees no secret, and its fault is shown once', async () => {
  const { panel, ask } = setUp();
  const state = async () => (await panel('journal', OWN, '')).value.summaries;
  expect(await state()).toMatchObject({ enabled: false, isWorking: false });
  expect(ask).not.toHaveBeenCalled();

  ask.mockResolvedValue({ fault: 'the model call failed (AUTH)' });
  await panel('chooseSummaries', { enabled: true, language: 'en' });
  await expect.poll(state).toMatchObject({ isWorking: false, fault: expect.stringContaining('AUTH') });
  const { length } = ask.mock.calls;
  await state();
  expect(ask).toHaveBeenCalledTimes(length);
  expect(JSON.stringify(ask.mock.calls)).not.toContain(TOKEN);
});

test('a joined archive adds its search and its rules, and its exclusions do not stop an export', async () => {
  const { engine, folder, book } = setUp();
  const names = async () => (await engine.offer()).tools.map(({ name }) => name);
  expect(await names()).not.toContain('sessionbook_search_sessions');

  const archive = join(folder, 'archive');
  writeLog(archive, 1);
  const settings = { redact: { words: ['wick'] }, exclude: { sessions: [OWN] } };
  write(archive, 'sessionbook.config.json', JSON.stringify(settings));
  succeed(archive, 'import', 'logs');
  await updateMembership(join(archive, 'content'), () => ({ joinedAt: new Date().toISOString() }));

  expect(await names()).toContain('sessionbook_search_sessions');
  expect(await engine.tool(OWN, 'sessionbook_search_sessions', { query: 'Trimmed' })).toContain(idOf(1));
  expect(await engine.tool(OWN, 'sessionbook_read_turns', { session: idOf(1) })).toContain('Trimmed');
  expect(await book('')).toMatch(/Trim the \[redacted/);
  await expect(engine.tool(OLDER, 'sessionbook_handoff', { session: OWN })).rejects.toThrow('excluded');
});
