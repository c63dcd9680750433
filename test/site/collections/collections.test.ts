import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { collectionsOf } from '../../../src/site/collections/index.ts';
import { succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { log, run, say, user } from '../../ingest/readers/claude-code/logs.ts';
import { idOf, sourceIdOf, wordOf, write, writeLog, writeSettings } from '../../team.ts';

const folder = scratch();

/** Runs the loaders as Astro does, over a store that still has an entry from the last build. */
async function load(options: object = {}) {
  const loaded: Record<string, Map<string, any>> = {};
  const collections = Object.entries(collectionsOf({ store: 'content', ...options }));
  await Promise.all(
    collections.map(([name, { loader, schema }]) => {
      const entries = (loaded[name] = new Map([['stale', {}]]));
      return loader.load({
        config: { root: pathToFileURL(`${folder}/`) },
        logger: console,
        store: { clear: () => entries.clear(), set: ({ id, data }) => entries.set(id, data) },
        parseData: ({ data }) => schema.parseAsync(data),
      } as any);
    }),
  );
  return loaded as Record<keyof ReturnType<typeof collectionsOf>, Map<string, any>>;
}

const idsWith = async (options: object) => [...(await load(options)).sessions.keys()].sort();

beforeAll(() => {
  vi.stubEnv('XDG_CONFIG_HOME', join(folder, 'home'));
  writeLog(folder, 1);
  writeLog(folder, 2, { cwd: '/srv/torch' });
  const records = [
    user('__ASTRO_IMAGE_./a.png'),
    ...run('Odd', JSON.parse('{"__proto__":1}'), 'ok'),
    say('Done.'),
  ];
  write(folder, 'logs/3.jsonl', log(records, { sessionId: sourceIdOf(3), cwd: '/srv/odd' }, 'odd-'));
  succeed(folder, 'import', 'logs');
});
beforeEach(() => writeSettings(folder, {}));

test('a turn leads to its steps, and a step to its cards', async () => {
  const { sessions, turns, steps, toolCards, journals } = await load({ session: idOf(1) });
  const { stats } = sessions.get(idOf(1));
  expect([turns.size, steps.size, toolCards.size]).toEqual([stats.turns, stats.steps, stats.toolCalls]);
  expect([...journals.keys()]).toEqual([idOf(1)]);
  const turn = turns.get(`${idOf(1)}/t2`);
  expect(turn).toMatchObject({ request: `Trim ${wordOf(1, 2)} please`, answer: `Trimmed ${wordOf(1, 2)}.` });
  const [block] = steps.get(turn.entries[1].id).blocks;
  expect(toolCards.get(block.id)).toMatchObject({ tool: 'Edit', url: `sessions/${idOf(1)}/#t2-s1-c1` });
});

test('filters by project, session and day', async () => {
  const day = new Date((await load()).sessions.get(idOf(1)).startedAt).toISOString().slice(0, 10);
  expect(await idsWith({ project: 'Torch' })).toEqual([idOf(2)]);
  expect(await idsWith({ session: [sourceIdOf(1), idOf(2)], project: ['lamp'] })).toEqual([idOf(1)]);
  expect(await idsWith({ since: day, until: day })).toContain(idOf(1));
  expect(await idsWith({ since: '2999-01-01' })).toEqual([]);
  expect(await idsWith({ until: '1999-01-01' })).toEqual([]);
});

test('applies rules and exclusions that are newer than the store', async () => {
  writeSettings(folder, { redact: { words: [wordOf(1, 1)] }, exclude: { projects: ['torch'] } });
  const loaded = await load({ session: [idOf(1), idOf(2)] });
  const text = JSON.stringify(Object.values(loaded).map((entries) => [...entries]));
  expect(text).toContain(wordOf(1, 2));
  for (const absent of [wordOf(1, 1), idOf(2), 'stale']) expect(text).not.toContain(absent);
});

test('gives Astro no log text that it would act on', async () => {
  const { turns, toolCards } = await load({ session: idOf(3) });
  expect(turns.get(`${idOf(3)}/t1`).request).toBe('\u2060__ASTRO_IMAGE_./a.png');
  expect(Object.keys([...toolCards.values()][0].input)).toEqual(['\u2060__proto__']);
});

test.each([
  [{ store: 'contnet' }, /contnet does not exist/],
  [{ store: '.' }, /is not a Sessionbook store\. Set `store` to .*content\./],
  [{ store: undefined }, /Expected a path/],
  [{ projects: 'lamp' }, /Unrecognized key: "projects"[^]*project, session, since/],
  [{ project: 'lmap' }, /no project "lmap".*lamp, odd, torch/],
  [{ session: 'ffffffff' }, /No session matches "ffffffff"/],
  [{ since: 'March' }, /Expected a day such as/],
  [{ since: '2026-03-02', until: '2026-03-01' }, /`since` is later/],
])('refuses %j', (options, message) => expect(load(options)).rejects.toThrow(message));
