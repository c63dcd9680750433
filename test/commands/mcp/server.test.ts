import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Repository } from '../../../scripts/bench/why/repository.ts';
import { page, pagingSchema } from '../../../src/commands/mcp/budget.ts';
import { COMMAND, environment, succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, wordOf, writeLog, writeSettings } from '../../team.ts';

const folder = scratch();
const clients: Client[] = [];

async function connect(workingFolder: string, ...args: string[]) {
  const cwd = join(folder, workingFolder);
  mkdirSync(cwd, { recursive: true });
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  const command = [COMMAND, 'mcp', '--store', join(folder, 'content'), ...args];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: command, cwd, env: environment(folder) }),
  );
  return async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const { text } = content[0] as { text: string };
    if (isError) throw new Error(text);
    return text;
  };
}

let use: Awaited<ReturnType<typeof connect>>;

beforeAll(async () => {
  writeLog(folder, 1, { turns: 12 });
  writeLog(folder, 4, { cwd: '/srv/vault' });
  succeed(folder, 'import', 'logs', '--as', 'Mira');
  mkdirSync(join(folder, 'lamp/.git'), { recursive: true });
  // A subfolder of the checkout, named like the other project.
  use = await connect('lamp/packages/vault');
});
afterAll(() => Promise.all(clients.map((client) => client.close())));

test('offers its tools, and marks those that only read', async () => {
  const { tools } = await clients[0]!.listTools();
  expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint]))).toEqual(
    {
      list_sessions: true,
      find_cure: true,
      report: true,
      search_sessions: true,
      file_history: true,
      why: true,
      pr: true,
      read_journal: true,
      read_turns: true,
      export_session: false,
      handoff: true,
      label: false,
      prepare_review: false,
    },
  );
});

test('finds a session by list, search and file', async () => {
  expect(await use('list_sessions', { person: 'mira' })).toMatch(
    new RegExp(`^1 session in lamp.\n- ${idOf(1)}: Trim .*12 turns, finished`),
  );
  expect(await use('list_sessions', { outcome: 'failed' })).toBe('0 sessions in lamp.');
  expect(await use('search_sessions', { query: wordOf(1, 7) })).toMatch(
    new RegExp(`^Session ${idOf(1)}.*\n- t7`),
  );
  expect(await use('file_history', { path: 'flame1' })).toMatch(
    /^## src\/flame1.ts \(lamp, 12 changes\)\n.*\+1 −1.*t12-s1-c1\n.*Trim wick1x12z please\n.*Next test: passed/,
  );
});

test('reads a journal and a range of turns', async () => {
  expect(await use('read_journal', { session: 'latest' })).toMatch(/has turns 1-12[^]*Finished[^]*flame1.ts/);
  const turns = await use('read_turns', { session: idOf(1), turns: '3-4', view: 'conversation' });
  expect(turns.match(/^#+ (Turn|Human|Assistant).*/gm)).toEqual(
    [3, 4].flatMap((n) => [`## Turn ${n}`, '### Human', '### Assistant']),
  );
  await expect(use('read_turns', { session: idOf(1), turns: '40' })).rejects.toThrow(/has turns 1-12/);
});

test('keeps to the budget, and its pages add up to the whole', async () => {
  const pages: string[] = [];
  for (let offset = 0; !Number.isNaN(offset);) {
    const answer = await use('read_turns', { session: idOf(1), max_chars: 900, offset });
    expect(answer.length).toBeLessThanOrEqual(900);
    pages.push(answer.replace(/\n\[Cut: .*$/, ''));
    offset = Number(/offset=(\d+)\.]$/.exec(answer)?.[1]);
  }
  expect(pages.length).toBeGreaterThan(3);
  expect(pages.join('')).toBe(await use('read_turns', { session: idOf(1) }));
});

test('never answers with more than a client takes inline', () => {
  expect(page('word\n'.repeat(20_000), pagingSchema.parse({ max_chars: 80_000 })).length).toBeLessThanOrEqual(
    50_000,
  );
});

test('a cancelled call writes no file, and the next one is answered', async () => {
  const call = await connect('lamp', '--output', join(folder, 'cancelled'));
  const cancellation = new AbortController();
  const slow = call('search_sessions', { query: wordOf(1, 2) });
  const request = { name: 'export_session', arguments: { session: idOf(1), format: 'html' } };
  const cancelled = clients.at(-1)!.callTool(request, { signal: cancellation.signal });
  setImmediate(() => cancellation.abort());
  await expect(cancelled).rejects.toThrow(/abort/i);
  await slow;
  expect(await call('list_sessions')).toContain(idOf(1));
  expect(existsSync(join(folder, 'cancelled'))).toBe(false);
});

test('writes exports and review packs to its own folder only', async () => {
  const written = (answer: string) => /^Wrote (.*)/.exec(answer)![1]!;
  const file = written(await use('export_session', { session: idOf(1), format: 'text', turns: '1-2' }));
  expect(file).toContain(join('.sessionbook', 'content', 'exports'));
  expect(readFileSync(file, 'utf8')).toBe(
    succeed(folder, 'export', idOf(1), '--format', 'txt', '--turns', '1-2'),
  );
  expect(await use('handoff', { session: idOf(1), budget: 800 })).toContain('## Where it stopped');
  expect(await use('read_turns', { session: idOf(1), turns: 't1-s1' })).toContain('Step 1 (t1-s1)');
  expect(await use('label', { session: idOf(1), tags: ['Lamp'] })).toContain('lamp');
  expect(await use('search_sessions', { query: 'tag:lamp' })).toContain(idOf(1).slice(0, 8));
  const review = await use('prepare_review', { session: idOf(1), focus: 'the wick' });
  expect(review).toContain(readFileSync(written(review), 'utf8'));
  expect(review).toMatch(/the wick[^]*\| 2 \| 9-12 \|/);
  await expect(use('export_session', { session: idOf(1), output: join(folder, 'mine.md') })).rejects.toThrow(
    /output/,
  );
});

test('shows nothing of another project, and takes no log file', async () => {
  for (const tool of ['read_journal', 'read_turns', 'handoff', 'label', 'export_session', 'prepare_review'])
    for (const session of [idOf(4), join(folder, 'logs/4.jsonl')])
      await expect(use(tool, { session })).rejects.toThrow(/No session matches/);
  expect(await use('search_sessions', { query: `${wordOf(4, 1)} project:vault` })).toMatch(/^No results/);
  expect(await use('file_history', { path: 'src', include_reads: true })).not.toContain(idOf(4));
  await expect(use('list_sessions', { project: 'vault' })).rejects.toThrow(/project/);
});

test('takes its project from the git remote, or from whoever starts it', async () => {
  const list = async (cwd: string, ...args: string[]) => (await connect(cwd, ...args))('list_sessions');
  execFileSync('git', ['init', '-q', 'renamed'], { cwd: folder });
  execFileSync('git', ['remote', 'add', 'origin', 'git@example.com:team/vault.git'], {
    cwd: join(folder, 'renamed'),
  });
  expect(await list('renamed')).toMatch(/^1 session in vault/);
  expect(await list('lamp', '--project', 'Vault')).toMatch(/^1 session in vault/);
  expect(await list('other', '--all-projects')).toMatch(/^2 sessions in all projects/);
  await expect(list('other')).rejects.toThrow(/no sessions of the project "other".*--all-projects/);
});

test('notices new sessions, removals and redaction rules between calls', async () => {
  writeLog(folder, 2);
  succeed(folder, 'import', 'logs/2.jsonl');
  expect(await use('search_sessions', { query: wordOf(2, 1) })).toContain(idOf(2));
  succeed(folder, 'remove', idOf(2));
  expect(await use('search_sessions', { query: wordOf(2, 1) })).toMatch(/^No results/);
  writeSettings(folder, { redact: { words: [wordOf(1, 1)] } });
  expect((await use('list_sessions')) + (await use('read_turns', { session: idOf(1) }))).not.toContain(
    wordOf(1, 1),
  );
});

test('explains the code in its checkout, and gives absolute links once the site has an address', async () => {
  const repository = new Repository(join(folder, 'checkout/lamp'));
  repository.commit();
  repository.git('switch', '-c', 'trim');
  repository.commit({ 'src/flame1.ts': `${wordOf(1, 12)}\n` });
  writeSettings(folder, { url: 'https://acme.example/book' });
  const inCheckout = await connect('checkout/lamp/src');
  const page = `https://acme.example/book/sessions/${idOf(1)}/`;
  expect(await inCheckout('why', { target: 'flame1.ts:1' })).toContain(`${page}#t12-s1-c1`);
  expect(await inCheckout('pr')).toContain(`Trim ${wordOf(1, 12)} please ([t12](${page}#t12))`);
  expect(await inCheckout('file_history', { path: 'flame1' })).toContain(`${page}#t12-s1-c1`);
  expect(await inCheckout('search_sessions', { query: wordOf(1, 7) })).toContain(page);
  expect(await inCheckout('list_sessions')).toContain(page);
  expect(await inCheckout('read_journal', { session: idOf(1) })).toContain(page);
  expect(succeed(folder, 'list', '--json')).toContain(page);
  expect(succeed(folder, 'search', wordOf(1, 7))).toContain(page);
});
