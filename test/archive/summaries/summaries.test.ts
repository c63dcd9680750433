import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import type { SessionTree } from '../../../src/model/session.ts';
import {
  readSummaries,
  summarySettingsSchema,
  updateSummaries,
} from '../../../src/archive/summaries/index.ts';
import { prompt, session, shell, step, text, tree, turn } from '../../builders.ts';
import { scratch } from '../../folders.ts';

type Reply = string | { status: number; ending?: string } | 'silence';

let server: Server;
let endpoint: string;
let storeDir: string;
let requests: { headers: IncomingHttpHeaders; system: string; material: any; body: any }[];
let lines: string[];
let reply: (material: any) => Reply | Promise<Reply>;

const sound = (material: any, title = 'Title') =>
  JSON.stringify(
    Array.isArray(material)
      ? { items: [{ goal: 'All of it', result: 'Done.', turns: material.map((each) => each.turn) }] }
      : {
          title: `${title} ${material.user[0]}`,
          result: 'Done.',
          phases: ['build'],
          decisions: [],
          open: [],
        },
  );

beforeEach(async () => {
  [storeDir, requests, lines, reply] = [scratch(), [], [], sound];
  server = createServer(async (request, response) => {
    const { messages, ...body } = JSON.parse(Buffer.concat(await Array.fromAsync(request)).toString());
    const material = JSON.parse(messages[1].content);
    requests.push({ headers: request.headers, system: messages[0].content, material, body });
    const content = await reply(material);
    if (content === 'silence') return;
    response.writeHead(typeof content === 'string' ? 200 : content.status, {
      'content-type': 'application/json',
      'retry-after-ms': '1',
    });
    response.end(
      JSON.stringify({ choices: [{ message: { content }, finish_reason: (content as any).ending }] }),
    );
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
});

afterEach(() => {
  server.closeAllConnections();
  server.close();
  vi.unstubAllEnvs();
});

const sessionOf = (count: number) =>
  tree(
    session(
      Array.from({ length: count }, (_, index) => turn([prompt(`task${index + 1}`), step([text('Done.')])])),
    ),
  );
const settingsWith = (more = {}) => summarySettingsSchema.parse({ endpoint, model: 'small', ...more });
const log = {
  info: (line: string) => lines.push(line),
  warn: (line: string) => lines.push(`warning: ${line}`),
};
const update = (work: SessionTree, more = {}, redactText = (value: string) => value) =>
  updateSummaries({ storeDir, settings: settingsWith(more), trees: [work].values(), redactText, log });
const stored = (work: SessionTree, more = {}) => readSummaries(storeDir, work, settingsWith(more));
const folder = (store = storeDir) => join(store, 'journals', sessionOf(0).session.id);
const files = (store = storeDir) => readdirSync(folder(store));
const warnings = () => lines.filter((line) => line.startsWith('warning'));

it('announces its calls, makes one for each turn and one for the session, and never repeats them', async () => {
  await update(sessionOf(3));
  expect(lines[0]).toContain('making 4 calls to small');
  expect(journalOf(sessionOf(3), stored(sessionOf(3))).items).toMatchObject([
    { goal: { text: 'All of it', byModel: true }, turns: [1, 2, 3] },
  ]);
  expect(await update(sessionOf(3))).toEqual([]);
  expect(requests).toHaveLength(4);
  await update(sessionOf(4));
  expect(requests).toHaveLength(6);
});

it('keeps results apart by model and language', async () => {
  await update(sessionOf(1), { language: 'zh' });
  expect(requests[0]?.system).toContain('Simplified Chinese');
  expect(stored(sessionOf(1), { language: 'zh' })?.turns[1]?.title).toBe('Title task1');
  expect(stored(sessionOf(1))).toBeUndefined();
  expect(stored(sessionOf(1), { language: 'zh', model: 'large' })).toBeUndefined();
});

it('asks nothing about an open turn or a subagent, and bounds what it sends', async () => {
  const long = 'word '.repeat(50_000);
  const calls = Array.from({ length: 500 }, () => shell(long, long, 1));
  await update(
    tree(
      session([
        turn([prompt(long), step([...calls, text(long)])]),
        turn([prompt('Next'), step([])], { end: 'open' }),
      ]),
    ),
  );
  await update(tree({ ...sessionOf(2).session, parent: 'another' }));
  expect(requests).toHaveLength(1);
  expect(JSON.stringify(requests[0]?.material).length).toBeLessThan(30_000);
});

it('uses what is stored, without a warning, when the key is not set', async () => {
  await update(sessionOf(1));
  await update(sessionOf(2), { apiKeyEnv: 'SESSIONBOOK_TEST_UNSET' });
  expect([requests.length, warnings()]).toEqual([1, []]);
  expect(journalOf(sessionOf(2), stored(sessionOf(2))).items.map(({ goal }) => goal.text)).toEqual([
    'Title task1',
    'task2',
  ]);
});

it('sends the named key and no other account’s details', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'other')
    .stubEnv('OPENAI_ORG_ID', 'other')
    .stubEnv('OPENAI_CUSTOM_HEADERS', 'x-key: other')
    .stubEnv('OWN_KEY', 'own');
  await update(sessionOf(1));
  await update(sessionOf(1), { apiKeyEnv: 'OWN_KEY', model: 'large' });
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer own']);
  expect(JSON.stringify(requests.map(({ headers }) => headers))).not.toContain('other');
});

it('redacts a reply before storing it, and again under later rules', async () => {
  reply = (material) => `<think>{hm}</think>\`\`\`json\n${sound(material, 'apple pear')}\n\`\`\``;
  await update(sessionOf(1), {}, (value) => value.replace('apple', '[x]'));
  expect(stored(sessionOf(1))?.turns[1]?.title).toBe('[x] pear task1');
  await update(sessionOf(1), {}, (value) => value.replace('pear', '[y]'));
  expect(files().map((name) => readFileSync(join(folder(), name), 'utf8'))).toEqual([
    expect.stringContaining('[x] [y] task1'),
  ]);
});

it('gives two people’s replies different names, and picks the same one in both merged stores', async () => {
  const first = storeDir;
  await update(sessionOf(1));
  const second = (storeDir = scratch());
  reply = (material) => sound(material, 'Other');
  await update(sessionOf(1));
  expect(files(first)).not.toEqual(files(second));
  cpSync(first, second, { recursive: true });
  cpSync(second, first, { recursive: true });
  expect(readSummaries(first, sessionOf(1), settingsWith())).toEqual(stored(sessionOf(1)));
});

it('asks again when a stored file is damaged', async () => {
  await update(sessionOf(1));
  writeFileSync(join(folder(), files()[0]!), '{"version');
  expect(stored(sessionOf(1))).toBeUndefined();
  await update(sessionOf(1));
  expect(stored(sessionOf(1))).toBeDefined();
});

it.each<Reply>([
  'Sure, I will do that!',
  '{"title":"a","result":"b","phases":["dance"]}',
  { status: 200, ending: 'length' },
])('pays for the bad reply %j twice at most', async (bad) => {
  reply = () => bad;
  for (let build = 0; build < 4; build++) await update(sessionOf(1));
  expect([requests.length, warnings().length, stored(sessionOf(1))]).toEqual([2, 2, undefined]);
});

it('blames a refusal on the question only if the endpoint takes a trivial one', async () => {
  reply = () => ({ status: 400 });
  for (let build = 0; build < 3; build++) await update(sessionOf(1));
  expect(warnings()).toEqual(Array(3).fill(expect.stringContaining('check summaries.model')));
  reply = (material) => (material.user ? { status: 400 } : '{}');
  for (let build = 0; build < 3; build++) await update(sessionOf(1));
  expect(warnings().slice(3)).toEqual(Array(2).fill(expect.stringContaining('refused')));
});

it('asks again however often the endpoint broke off its reply', async () => {
  reply = () => ({ status: 200, ending: 'insufficient_system_resource' });
  for (let build = 0; build < 3; build++) await update(sessionOf(1));
  reply = sound;
  await update(sessionOf(1));
  expect(stored(sessionOf(1))).toBeDefined();
});

it('takes the empty lists that its instructions allow', async () => {
  reply = () => JSON.stringify({ title: 'Hello', result: 'Greeted.', phases: [], decisions: [], open: [] });
  await update(sessionOf(1));
  expect(stored(sessionOf(1))?.turns[1]?.title).toBe('Hello');
});

it('adds extraBody to each request', async () => {
  await update(sessionOf(1), { extraBody: { thinking: { type: 'disabled' } } });
  expect(requests[0]?.body).toEqual({ model: 'small', thinking: { type: 'disabled' } });
});

it('does not count the wait for a server that takes one call at a time', async () => {
  let queue = Promise.resolve();
  reply = async (material) => {
    await (queue = queue.then(() => setTimeout(200)));
    return sound(material);
  };
  await update(sessionOf(16), { concurrency: 16, timeoutSeconds: 2.5 });
  expect([Object.keys(stored(sessionOf(16))!.turns).length, warnings()]).toEqual([16, []]);
});

it.each([[[1, 9]], [[1, 1, 2]]])('refuses a grouping of turns %j', async (turns) => {
  reply = (material) => (Array.isArray(material) ? sound(turns.map((turn) => ({ turn }))) : sound(material));
  await update(sessionOf(2));
  expect(stored(sessionOf(2))?.items).toBeUndefined();
  expect(warnings()).toHaveLength(1);
});

it.each<[Reply, string, number]>([
  ['silence', 'no reply came within', 2],
  [{ status: 401 }, 'the key was not accepted', 2],
  [{ status: 429 }, 'rate limit', 6],
  ['nonsense', 'unusable reply', 6],
])('stops early on %j', async (bad, cause, most) => {
  reply = () => bad;
  await update(sessionOf(40), { concurrency: 2, timeoutSeconds: bad === 'silence' ? 0.2 : 30 });
  expect(requests.length).toBeLessThanOrEqual(most);
  expect(warnings()).toEqual([expect.stringContaining(cause)]);
});

it('gets past a passing rate limit', async () => {
  reply = (material) => (requests.length === 1 ? { status: 429 } : sound(material));
  await update(sessionOf(1));
  expect([stored(sessionOf(1))?.model, warnings()]).toEqual(['small', []]);
});

it('warns once when the endpoint drops every connection', async () => {
  server.on('connection', (socket) => socket.destroy());
  await update(sessionOf(40));
  expect(warnings()).toEqual([expect.stringContaining('could not be reached')]);
});

it('keeps to maxCalls, and carries on in the next build', async () => {
  await update(sessionOf(4), { maxCalls: 3 });
  expect([requests.length, lines[0]]).toEqual([3, expect.stringContaining('leaves 2 for later builds')]);
  await update(sessionOf(4), { maxCalls: 3 });
  expect([requests.length, stored(sessionOf(4))?.items?.length]).toEqual([5, 1]);
});
