import { basename } from 'node:path';
import { inHome } from '../files.ts';
import type { Reader } from '../reader.ts';
import { discover, identify, relatives, usesPlan, type Identity, type Plan } from './discover.ts';
import { readFamily } from './family.ts';
import { AGENT, AGENT_NAME } from './ids.ts';
import { SAVED_OUTPUTS, SUBAGENTS } from './side-files.ts';

const HOME_MARKS = ['.credentials.json', 'history.jsonl', 'shell-snapshots', 'statsig'];

export const claudeCode: Reader<Identity, Plan> = {
  agent: AGENT,
  name: AGENT_NAME,
  homes: (env) => [env.CLAUDE_CONFIG_DIR || inHome(env, '.claude')],
  logFolders(folder, names) {
    const isHome = basename(folder) === '.claude' || HOME_MARKS.some((mark) => names.includes(mark));
    if (names.includes('.credentials.json') || (isHome && names.includes('projects'))) return ['projects'];
    // A saved output may be a log that the agent printed.
    return names.includes(SAVED_OUTPUTS) && /^[\da-f-]{36}$/.test(basename(folder)) ? [SUBAGENTS] : undefined;
  },
  identify,
  relatives,
  discover,
  usesPlan,
  read: readFamily,
};
