import { hash } from 'node:crypto';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { archiveId } from '../../../../src/system/id.ts';
import { imagesOf, placedCalls } from '../../../../src/model/walk.ts';
import { discoverLogs } from '../../../../src/ingest/readers/index.ts';
import { readSource, writeFiles } from '../robustness.ts';
import { chat, event, log, sessionOf, START, tool, turn } from './logs.ts';

const ID = 'session-11111111-2222-4333-8444-555555555555';
const at = (id: string, name = 'session.v4.jsonl') => `sessions/--shop--/${id}/${name}`;
const main = (events = chat(1, 'Go'), version = 4) => log(events, { id: ID, version });
const child = (id: string, parentSession = ID, createdAt = START) =>
  log([event('subagent/descriptor', { label: 'Look' }), ...chat(1, 'Task')], {
    id,
    parentSession,
    createdAt,
    origin: 'subagent',
  });
const idsIn = (source: string) =>
  discoverLogs([source], new Map(), () => {}).map(({ plan }: any) => plan.map(({ id }: any) => id));
const linksOf = (session: any) => session.turns.flatMap(placedCalls).map(({ call }: any) => call.subagents);

describe('generations', () => {
  it('reads only the highest, by number', () => {
    const files = Object.fromEntries(
      [2, 10].map((n) => [at(ID, `session.v${n}.jsonl`), main(chat(1, `v${n}`), n)]),
    );
    const { sessions } = readSource(
      writeFiles({ ...files, [at(ID, 'session.v10.jsonl.bak')]: main(undefined, 10) }),
    );
    expect(sessions).toMatchObject([{ turns: [{ entries: [{ text: 'v10' }, {}] }] }]);
  });

  it('says so when it falls back to an older one', () => {
    const { problems } = readSource(
      writeFiles({ [at(ID, 'session.jsonl')]: main(undefined, 0), [at(ID)]: '' }),
    );
    expect(problems).toMatchObject([{ severity: 'note', message: expect.stringContaining('newer-format') }]);
  });

  it('warns of a database that makes the logs stale', () => {
    const { problems } = readSource(
      writeFiles({ [at(ID)]: main(), 'sessions/.segments/sessions.sqlite': 'x' }),
    );
    expect(problems).toMatchObject([{ message: expect.stringContaining('/export') }]);
  });

  it('keeps a log whose header is damaged', () => {
    const { sessions, problems } = readSource(writeFiles({ [at(ID)]: main().slice(20) }));
    expect(sessions).toMatchObject([
      { sourceId: ID, turns: [{ entries: [{ type: 'gap' }, { text: 'Go' }, {}] }] },
    ]);
    expect(problems).toMatchObject([{ severity: 'damage', line: 1 }]);
  });
});

describe('subagents', () => {
  const family = { [at(ID)]: main(), [at('a')]: child('a'), [at('b')]: child('b', 'a') };

  it('come with a log that is named alone, at any depth, and nothing else does', () => {
    const home = writeFiles({ ...family, [at('other')]: log([], { id: 'other' }) });
    expect(idsIn(join(home, at(ID)))).toEqual([[ID, 'a', 'b']]);
  });

  it('stay with their own copy of the parent', () => {
    const folder = writeFiles({});
    for (const copy of ['one', 'two']) writeFiles(family, join(folder, copy));
    expect(idsIn(folder)).toEqual([
      [ID, 'a', 'b'],
      [ID, 'a', 'b'],
    ]);
  });

  it('are read once when they name each other as parents', () => {
    expect(idsIn(writeFiles({ [at('a')]: child('a', 'b'), [at('b')]: child('b', 'a') }))).toEqual([
      ['a', 'b'],
    ]);
  });

  it('are tied to identical calls by when they were created', () => {
    const ask = (more?: object) => tool('subagent', { description: 'Look', prompt: 'Task' }, 'Seen', more);
    const files = {
      [at(ID)]: main(turn(1, ask({ isError: true }), ask(), ask())),
      [at('a')]: child('a', ID, START + 135),
      [at('b')]: child('b', ID, START + 85),
    };
    const [parent, first] = readSource(writeFiles(files)).sessions;
    expect(linksOf(parent)).toEqual([undefined, [archiveId('dsh', 'b')], [archiveId('dsh', 'a')]]);
    expect(first).toMatchObject({
      title: 'Look',
      parent: parent!.id,
      turns: [{ entries: [{ from: 'agent' }, {}] }],
    });
  });

  it('are found by name in the catalog, even when their log is gone', () => {
    const steps = [
      tool('subagent', {}, 'started subagent scout'),
      tool('send_message', { agent: 'scout' }, ''),
    ];
    const session = sessionOf([
      ...turn(1, ...steps),
      event('subagent/catalog', { childId: 'a', name: 'scout' }),
    ]);
    expect(linksOf(session)).toEqual([session.children, [archiveId('dsh', 'a')]]);
  });
});

describe('images', () => {
  const gif = Buffer.from('GIF89a, near enough');
  const hex = hash('sha256', gif);
  const showing = (attachmentId: string) =>
    main(
      turn(1, [
        event('user/message', {
          source: { kind: 'user' },
          content: [{ type: 'image', attachment: { attachmentId } }],
        }),
      ]),
    );
  const imagesIn = (files: Record<string, string | Uint8Array>) =>
    readSource(writeFiles(files))
      .sessions[0]!.turns.flatMap(imagesOf)
      .map(({ media }) => media);

  it('come from the home, or from an export read in place', () => {
    const events = showing(`sha256:${hex}`);
    const zip = zipSync({ 'session.v4.jsonl': Buffer.from(events), [`media/sha256:${hex}.gif`]: gif });
    expect(imagesIn({ [at(ID)]: events, [`attachments/v1/objects/${hex.slice(0, 2)}/${hex}`]: gif })).toEqual(
      [`${hex}.gif`],
    );
    expect(imagesIn({ 'downloads/renamed.bin': zip })).toEqual([`${hex}.gif`]);
  });

  it('are never taken from a path in the log', () => {
    expect(imagesIn({ [at(ID)]: showing('../../../secret'), secret: gif })).toEqual([undefined]);
  });
});
