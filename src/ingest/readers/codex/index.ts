import { basename } from 'node:path';
import { inHome } from '../files.ts';
import type { Reader } from '../reader.ts';
import { withTurns } from '../transcript.ts';
import { discover, identify, relatives, type Identity, type Plan } from './discover.ts';
import { AGENT, AGENT_NAME } from './rollout.ts';
import { readSession, spawnsOf } from './session.ts';

const LOG_FOLDERS = ['sessions', 'archived_sessions'];
const HOME_MARKS = ['auth.json', 'config.toml', 'session_index.jsonl', 'shell_snapshots'];

export const codex: Reader<Identity, Plan> = {
  agent: AGENT,
  name: AGENT_NAME,
  homes: (env) => [env.CODEX_HOME || inHome(env, '.codex')],
  logFolders(folder, names) {
    const hasAny = (wanted: string[]): boolean => wanted.some((name) => names.includes(name));
    const isHome = hasAny(HOME_MARKS) && (hasAny(LOG_FOLDERS) || basename(folder) === '.codex');
    return isHome || (basename(folder) === '.codex' && hasAny(LOG_FOLDERS))
      ? [...LOG_FOLDERS, 'session_index.jsonl']
      : undefined;
  },
  identify,
  relatives,
  discover,
  read({ files, plan }, context) {
    const unread = [...files];
    const sessions = plan.flatMap((thread) => {
      const own = unread.splice(0, thread.own.length);
      return withTurns([readSession(own, thread, context)], own[0]!, context);
    });
    const byId = new Map(sessions.map((session) => [session.id, session]));
    for (const { subagents = [], sourceId } of sessions.flatMap(({ turns }) => spawnsOf(turns))) {
      for (const child of subagents.map((id) => byId.get(id))) if (child) child.parentCall ??= sourceId;
    }
    return sessions;
  },
};
