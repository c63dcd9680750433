// Gemini CLI: logs of lines, and the single JSON documents of older versions.
import { basename, dirname, join } from 'node:path';
import { AGENT_NAMES } from '../../../model/agents.ts';
import { headOf } from '../documents.ts';
import { familiesOf } from '../families.ts';
import { fullPath, inHome } from '../files.ts';
import { firstRecord } from '../lines.ts';
import type { LogFile, LogLine, Reader } from '../reader.ts';
import { withTurns } from '../transcript.ts';
import { PROJECT_ROOT, projectRootFile } from './folder.ts';
import type { Identity } from './log.ts';
import { readSession } from './session.ts';
import { AGENT } from './tools.ts';

const HOME_MARKS = ['oauth_creds.json', 'google_accounts.json', 'projects.json'];

function identify(lines: Iterable<LogLine>, file: LogFile): Identity | undefined {
  const { sessionId, projectHash, kind, messages } = firstRecord(lines);
  if (typeof sessionId === 'string' && typeof projectHash === 'string') {
    // Only its folder tells whose subagent it is.
    const folder = dirname(fullPath(file));
    const parent =
      kind === 'subagent' && basename(dirname(folder)) === 'chats' ? basename(folder) : undefined;
    return { id: sessionId, parent, isDocument: Array.isArray(messages) };
  }
  const head = headOf(file);
  const isDocument = /^\s*\{\s*\n/.test(head) && head.includes('"projectHash"');
  const id = isDocument && /"sessionId":\s*"([\w-]+)"/.exec(head)?.[1];
  return id ? { id, isDocument } : undefined;
}

export const geminiCli: Reader<Identity, Identity[]> = {
  agent: AGENT,
  name: AGENT_NAMES[AGENT],
  homes: (env) => [
    join(env.GEMINI_CLI_HOME || inHome(env), '.gemini'),
    process.platform === 'darwin' ? inHome(env, '.cache', '.gemini') : undefined,
  ],
  logFolders(folder, names) {
    const isHome = names.includes('tmp') && HOME_MARKS.some((mark) => names.includes(mark));
    if (isHome || basename(folder) === '.gemini') return ['tmp'];
    const isProject = names.includes(PROJECT_ROOT) && names.includes('chats');
    return isProject || dirname(folder).endsWith(join('.gemini', 'tmp')) ? ['chats'] : undefined;
  },
  identify,
  relatives: ({ file, identity }, scan) =>
    scan(join(dirname(file.path), basename(identity.id)), 1).filter(
      (log) => log.identity.parent === identity.id,
    ),
  discover: (logs) =>
    familiesOf(logs).map((family) => ({
      agent: AGENT,
      files: [...family.map(({ file }) => file), ...[projectRootFile(family[0]!.file) ?? []].flat()],
      plan: family.map(({ identity }) => identity),
    })),
  read({ files, plan }, context) {
    const sessions = plan.flatMap((identity, index) => readSession(files[index]!, identity, context) ?? []);
    for (const session of sessions) session.cwd ??= sessions[0]!.cwd;
    return sessions.length > 0 ? withTurns(sessions, files[0]!, context) : [];
  },
};
