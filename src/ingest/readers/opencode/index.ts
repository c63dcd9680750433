// OpenCode: its database, and the JSON that `opencode export` prints.
import { basename, dirname, join, resolve } from 'node:path';
import { AGENT_NAMES } from '../../../model/agents.ts';
import type { Session } from '../../../model/session.ts';
import { headOf, readDocument } from '../documents.ts';
import { familiesOf, type Kin } from '../families.ts';
import { inHome } from '../files.ts';
import type { IdentifiedLog, LogFile, LogGroup, Reader } from '../reader.ts';
import { withTurns } from '../transcript.ts';
import { hasSessions, listSessions, loadSessions } from './database.ts';
import { readSession } from './session.ts';
import { AGENT } from './tools.ts';

type Identity = Kin | 'database';

const DATABASE = /^opencode(-.+)?\.db$/;
const EXPORT = /^\s*\{\s*"(?:info|messages)"\s*:.*?"(?:id|sessionID)"\s*:\s*"(ses_\w+)"/s;

function identifyExport(file: LogFile): Kin | undefined {
  const head = headOf(file);
  const id = EXPORT.exec(head)?.[1];
  return id ? { id, parent: /"parentID"\s*:\s*"(ses_\w+)"/.exec(head)?.[1] } : undefined;
}

function groupsOf(logs: IdentifiedLog<Kin>[], plan: 'database' | 'export'): LogGroup<typeof plan>[] {
  const sharesFile = plan === 'database' || undefined;
  return familiesOf(logs).map((family) => ({
    agent: AGENT,
    files: family.map(({ file }) => file),
    plan,
    sharesFile,
  }));
}

export const opencode: Reader<Identity, 'database' | 'export'> = {
  agent: AGENT,
  name: AGENT_NAMES[AGENT],
  homes(env) {
    const home = join(env.XDG_DATA_HOME || inHome(env, '.local', 'share'), 'opencode');
    return [home, env.OPENCODE_DB ? resolve(home, env.OPENCODE_DB) : undefined];
  },
  logFolders(folder, names) {
    const databases = names.filter((name) => DATABASE.test(name));
    const isHome =
      basename(folder) === 'opencode'
        ? databases.length > 0 || basename(dirname(folder)) === 'share'
        : databases.length > 0 && names.includes('auth.json');
    return isHome ? [...new Set(['opencode.db', ...databases])] : undefined;
  },
  identify: (_, file) => identifyExport(file),
  identifyDatabase: ({ path }) =>
    DATABASE.test(basename(path)) || hasSessions(path) ? 'database' : undefined,
  discover(logs, report) {
    const databases = logs.filter(({ identity }) => identity === 'database');
    const exports = logs.filter((log): log is IdentifiedLog<Kin> => log.identity !== 'database');
    return [
      ...databases.flatMap(({ file }) => groupsOf(listSessions(file, report), 'database')),
      ...groupsOf(exports, 'export'),
    ];
  },
  read({ files, plan }, context): Session[] {
    const logs =
      plan === 'database'
        ? loadSessions(files, context)
        : files.map((file) => readDocument(file, context.report)).filter((log) => log !== undefined);
    const sessions = logs.map((log) => readSession(log, context));
    // A glance at the database shows no turns.
    return files[0]!.firstLines || logs.length === 0 ? sessions : withTurns(sessions, files[0]!, context);
  },
};
