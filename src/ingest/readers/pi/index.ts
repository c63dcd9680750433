// pi, session formats 1 to 3.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { AGENT_NAMES } from '../../../model/agents.ts';
import { readText } from '../../../system/files.ts';
import { inHome } from '../files.ts';
import { asObject, asString, parseJson } from '../json.ts';
import { firstRecord } from '../lines.ts';
import type { Reader } from '../reader.ts';
import { withTurns } from '../transcript.ts';
import { AGENT, readSession } from './session.ts';

/** A relative `sessionDir` lies in each project, where `--local` does not look. */
function homes(env: NodeJS.ProcessEnv): (string | undefined)[] {
  const expand = (path: string | undefined): string | undefined =>
    path?.startsWith('~/') ? inHome(env, path.slice(2)) : path && isAbsolute(path) ? path : undefined;
  const home = expand(env.PI_CODING_AGENT_DIR) ?? inHome(env, '.pi', 'agent');
  const file = join(home, 'settings.json');
  const { sessionDir } = asObject(existsSync(file) && parseJson(readText(file)));
  return [home, expand(env.PI_CODING_AGENT_SESSION_DIR || asString(sessionDir))];
}

export const pi: Reader<true, null> = {
  agent: AGENT,
  name: AGENT_NAMES[AGENT],
  homes,
  logFolders(folder, names) {
    const isHome = basename(folder) === 'agent' && basename(dirname(folder)) === '.pi';
    return isHome || (names.includes('sessions') && names.includes('models.json')) ? ['sessions'] : undefined;
  },
  identify(lines) {
    const { type, id, timestamp } = firstRecord(lines);
    return (type === 'session' && typeof id === 'string' && typeof timestamp === 'string') || undefined;
  },
  discover: (logs) => logs.map(({ file }) => ({ agent: AGENT, files: [file], plan: null })),
  read: ({ files: [file] }, context) => withTurns([readSession(file!, context)], file!, context),
};
