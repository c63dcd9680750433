// The compiled plugin and its real engine, in an imitation of the later DSH that does not tell where its logs are.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { ROOT, scratch } from '../../folders.ts';
import { chat, log, tool, turn, user } from '../../ingest/readers/dsh/logs.ts';
import { write } from '../../team.ts';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function snapshotOf(events: object[], header: object) {
  const [{ type: _, ...session }, ...rows] = log(events, header)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { session, events: rows };
}

async function startPlugin(origin: object = {}, services: object = {}) {
  const [folder, cwd] = [scratch(), scratch()];
  for (const name of ['HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME']) vi.stubEnv(name, join(folder, name));
  cpSync(join(ROOT, 'lib/dsh'), folder, { recursive: true });
  write(folder, 'origin.json', JSON.stringify({ lib: join(ROOT, 'lib'), node: process.execPath, ...origin }));

  const delegation = tool('subagent', { description: 'Measure', prompt: 'Measure the wick' }, 'Measured.');
  const snapshots: Record<string, ReturnType<typeof snapshotOf>> = {
    parent: snapshotOf(turn(1, [user('Trim the wick'), ...delegation]), { id: 'parent', cwd }),
    child: snapshotOf(chat(1, 'Measure the wick in millimetres'), {
      id: 'child',
      cwd,
      origin: 'subagent',
      parentSession: 'parent',
    }),
  };
  const registered = new Map<string, any>();
  const registry = { register: (thing: any) => void registered.set(thing.name, thing) };
  const listeners: any[] = [];
  const ctx: any = {
    commands: registry,
    tools: registry,
    skills: registry,
    sessions: { get: () => undefined, list: () => [] },
    sessionPersistence: {},
    sessionQuery: {
      listSessions: async () => Object.values(snapshots).map(({ session }) => ({ header: session })),
      readSession: async (id: string) => snapshots[id],
    },
    ...services,
    get: (name: string) => ctx[name],
    inject: (names: string[], use: any) => names.every((name) => name in ctx) && use(ctx),
    effect: (start: any) => disposers.push(start()),
    on: (_: string, listener: unknown) => listeners.push(listener),
  };
  const disposers: any[] = [];
  onTestFinished(async () => void (await Promise.all(disposers.map((dispose) => dispose?.()))));
  const warnings = vi.spyOn(console, 'error').mockImplementation(() => {});
  await (await import(pathToFileURL(join(folder, 'index.js')).href)).apply(ctx, undefined);

  return {
    registered,
    warnings,
    book: (rawInput = '') =>
      registered.get('book').handler({ agent: { session: { id: 'parent' } }, rawInput }),
    replaceEvents(events: object[]) {
      snapshots.parent = snapshotOf(events, { id: 'parent', cwd });
      for (const listener of listeners) listener({ header: snapshots.parent.session }, { type: 'step/end' });
    },
  };
}

test('it exports from snapshots, with subagents and each new event', async () => {
  const { book, replaceEvents } = await startPlugin();
  expect(readFileSync((await book()).text, 'utf8')).toContain('in millimetres');
  replaceEvents(chat(1, 'Light the lamp'));
  expect(readFileSync((await book()).text, 'utf8')).toContain('Light the lamp');
});

test('DSH starts after Sessionbook is gone', async () => {
  const { registered, warnings } = await startPlugin({ lib: join(scratch(), 'gone') });
  expect(registered.size).toBe(0);
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining('Run `sessionbook plugin dsh` again'));
});

test('an engine that dies is a message, and is started again', async () => {
  const folder = scratch();
  const node = join(folder, 'node');
  writeFileSync(node, `#!/bin/sh\n[ -e '${folder}/mended' ] && exec '${process.execPath}' "$@"\n`, {
    mode: 0o755,
  });
  const { book } = await startPlugin({ node });
  expect(await book()).toEqual({ kind: 'error', text: expect.stringContaining('engine stopped') });
  write(folder, 'mended', '');
  expect(await book()).toMatchObject({ kind: 'success' });
});

test('a name that another plugin has taken costs only that feature', async () => {
  const commands = {
    register() {
      throw new Error('book is taken');
    },
  };
  const { registered, warnings } = await startPlugin({}, { commands });
  await expect.poll(() => registered.has('sessionbook_export_session'), { timeout: 60_000 }).toBe(true);
  expect(warnings).toHaveBeenCalledWith('Sessionbook: book is taken');
});
