// A session of each agent that has two turns, and a resume or fork that copies them and adds one.
import * as codex from '../../ingest/readers/codex/logs.ts';
import * as dsh from '../../ingest/readers/dsh/logs.ts';
import { logOf, sourceIdOf } from '../../team.ts';
import type { TestArchive } from './archive.ts';

export const said = (archive: TestArchive) => [...new Set(archive.text().match(/wick\dx\dz/g))].sort();

export const own = (turns: number) => ({ '1.jsonl': logOf(1, { turns }) });
export const restamped = (log: string) =>
  log.replaceAll(`"sessionId":"${sourceIdOf(1)}"`, `"sessionId":"${sourceIdOf(2)}"`);
export const goesOn = logOf(2, { turns: 1 })
  .replaceAll('2026-06-01', '2026-06-02')
  .replace('"parentUuid":null', '"parentUuid":"gone"');
const codexTurn = (time: number, word: string) => codex.turn(codex.uuid(time), word, codex.say('Done'));
export const chats = [...dsh.chat(1, 'wick1x1z'), ...dsh.chat(2, 'wick1x2z')];

export const COPIES = [
  ['a Claude Code resume', own(2), { '2.jsonl': logOf(1) + goesOn }],
  ['a Claude Code resume that restamps its copies', own(2), { '2.jsonl': restamped(logOf(1)) + goesOn }],
  [
    'a Codex fork',
    { [codex.nameOf(codex.THREAD)]: codex.rollout({}, [codexTurn(2, 'wick1x1z'), codexTurn(3, 'wick1x2z')]) },
    {
      [codex.nameOf(codex.uuid(5))]: codex.rollout({ id: codex.uuid(5), forked_from_id: codex.THREAD }, [
        codexTurn(2, 'wick1x1z'),
        codexTurn(3, 'wick1x2z'),
        codexTurn(6, 'wick2x1z'),
      ]),
    },
  ],
  [
    'a DSH fork',
    { 'a/session.v4.jsonl': dsh.log(chats) },
    {
      'b/session.v4.jsonl': dsh.log([...chats, ...dsh.chat(3, 'wick2x1z')], {
        id: 'session-2',
        parentSession: 'session-1',
        seedLength: chats.length,
      }),
    },
  ],
] as const;
