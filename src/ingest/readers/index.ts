// From sources to sessions: `discoverLogs` finds groups of logs cheaply, and `readGroup` reads one.
import { existsSync, statSync } from 'node:fs';
import { messageOf, UserError } from '../../model/errors.ts';
import type { Session } from '../../model/session.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { copilotCli } from './copilot-cli/index.ts';
import { dsh } from './dsh/index.ts';
import { fullPath } from './files.ts';
import { geminiCli } from './gemini-cli/index.ts';
import type { FoundLog } from './identify.ts';
import { LIMITS, pastLimit } from './limits.ts';
import { mediaName } from './media.ts';
import { neutral } from './neutral/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import type { LogGroup, Problem, Reader } from './reader.ts';
import { scanPath, type IdentityMemo, type Scan } from './scan.ts';

export type { IdentityMemo };

export const READERS: Reader[] = [dsh, claudeCode, codex, geminiCli, pi, copilotCli, opencode, neutral];

/** Where the agents keep their logs, whether or not they are installed. */
export const standardHomes = (env: NodeJS.ProcessEnv): string[] =>
  READERS.flatMap((reader) => reader.homes?.(env) ?? []).filter((home) => home !== undefined);

export const localSources = (env: NodeJS.ProcessEnv): string[] =>
  standardHomes(env).filter((home) => existsSync(home));

/** Each of `sources` must hold a log. `homes`, from `localSources`, may be empty. */
export function discoverLogs(
  sources: string[],
  memo: IdentityMemo,
  report: (problem: Problem) => void,
  homes: string[] = [],
): LogGroup[] {
  const scan = { readers: READERS, memo, report };
  const found = [
    ...sources.flatMap((source) => logsOfSource(source, scan)),
    ...homes.flatMap((home) => scanPath(home, scan)),
  ];
  const logs = [...new Map(found.map((log) => [fullPath(log.file), log])).values()];
  return READERS.flatMap((reader) =>
    reader.discover(
      logs.filter(({ agent }) => agent === reader.agent),
      report,
    ),
  );
}

function logsOfSource(source: string, scan: Scan): FoundLog[] {
  if (!existsSync(source)) {
    throw new UserError(
      `${source} does not exist. Check the path, or pass --local to read your agents' own logs.`,
    );
  }
  const logs = scanPath(source, scan);
  const [log] = logs;
  if (!log) throw new UserError(noLogsMessage(source));
  if (log.file.member !== undefined || !statSync(source).isFile()) return logs;
  const { agent } = log;
  // The neighbours were not asked for, so their problems are not this run's.
  const scanNearby = (path: string, depth?: number): FoundLog[] =>
    scanPath(path, { ...scan, report() {} }, depth).filter((other) => other.agent === agent);
  const relatives = readerOf(agent).relatives?.(log, scanNearby) ?? [];
  return [log, ...relatives.map((relative) => ({ ...relative, agent }))];
}

function noLogsMessage(source: string): string {
  const stats = statSync(source);
  const agents = READERS.map(({ name }) => name).join(', ');
  const cause = stats.size === 0 ? 'The file is empty. ' : 'A log has one JSON object on each line. ';
  return `No session logs were found in ${source}. ${stats.isFile() ? cause : ''}Name an agent's home, a folder of logs, a log file or an export ZIP (${agents}), or pass --local.`;
}

export const readerOf = (agent: string): Reader => READERS.find((reader) => reader.agent === agent)!;

export interface ReadResult {
  sessions: Session[];
  /** By the name in `Image.media`. */
  media: Map<string, Uint8Array>;
  problems: Problem[];
}

/** Never throws for a bad log: see `problems`. */
export function readGroup(group: LogGroup): ReadResult {
  const result: ReadResult = { sessions: [], media: new Map(), problems: [] };
  try {
    result.sessions = readerOf(group.agent).read(group, {
      report: (problem) => result.problems.push(problem),
      keepImage(bytes) {
        if (bytes.length > LIMITS.image) {
          const message = `${pastLimit('An image', LIMITS.image)}, and was left out.`;
          return void result.problems.push({ severity: 'note', file: fullPath(group.files[0]!), message });
        }
        const name = mediaName(bytes);
        if (name) result.media.set(name, bytes);
        return name;
      },
    });
  } catch (error) {
    const message = `The log was skipped because its reader failed (${messageOf(error)}). Please report this as a bug.`;
    result.problems.push({ severity: 'damage', file: fullPath(group.files[0]!), message });
  }
  return result;
}
