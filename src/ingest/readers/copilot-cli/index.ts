// GitHub Copilot CLI.
import { basename, dirname } from 'node:path';
import { AGENT_NAMES } from '../../../model/agents.ts';
import { inHome } from '../files.ts';
import { asObject } from '../json.ts';
import { firstRecord } from '../lines.ts';
import type { Reader } from '../reader.ts';
import { withTurns } from '../transcript.ts';
import { AGENT, readFamily } from './family.ts';
import { WORKSPACE, workspaceFile } from './workspace.ts';

const [SESSIONS, LOG] = ['session-state', 'events.jsonl'];

export const copilotCli: Reader<true, null> = {
  agent: AGENT,
  name: AGENT_NAMES[AGENT],
  homes: (env) => [env.COPILOT_HOME || inHome(env, '.copilot')],
  logFolders(folder, names) {
    if (basename(folder) === '.copilot' || (names.includes(SESSIONS) && names.includes('config.json')))
      return [SESSIONS];
    // A session's folder also holds copies of the project's files.
    const isSession =
      basename(dirname(folder)) === SESSIONS || (names.includes(LOG) && names.includes(WORKSPACE));
    return isSession ? [LOG] : undefined;
  },
  identify(lines) {
    const { type, data } = firstRecord(lines);
    return (type === 'session.start' && typeof asObject(data).sessionId === 'string') || undefined;
  },
  discover: (logs) =>
    logs.map(({ file }) => ({ agent: AGENT, files: [file, workspaceFile(file) ?? []].flat(), plan: null })),
  read: ({ files: [log, workspace] }, context) =>
    withTurns(readFamily(log!, workspace, context), log!, context),
};
