// The files beside a log: saved outputs, and a subagent's description.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, sep, win32 } from 'node:path';
import { fullPath, readSideText, sideFile } from '../files.ts';
import { asObject, parseJson, type JsonObject } from '../json.ts';
import type { LogFile } from '../reader.ts';
import type { SavedOutputs } from './tools.ts';

export const SAVED_OUTPUTS = 'tool-results';
export const SUBAGENTS = 'subagents';

const stemOf = (log: LogFile): string => basename(fullPath(log)).replace(/\.jsonl(\.zstd?)?$/i, '');

/** The names that a session's own folder may have. The id comes from the log, so it must be a plain name. */
export const ownFolders = (log: LogFile, sessionId: string): string[] =>
  [...new Set([sessionId, stemOf(log)])].filter((name) => /^\w[^\\/]*$/.test(name));

function savedOutputFolders(log: LogFile, sessionId: string): string[] {
  const folders = dirname(fullPath(log)).split(sep).reverse();
  // A subagent's log lies in `subagents`, or in `subagents/workflows/<run>`.
  const depth = folders[0] === SUBAGENTS ? 1 : folders[2] === SUBAGENTS && folders[1] === 'workflows' ? 3 : 0;
  if (depth > 0) return [`${'../'.repeat(depth)}${SAVED_OUTPUTS}`];
  return ownFolders(log, sessionId).map((name) => `${name}/${SAVED_OUTPUTS}`);
}

/** The logged path is another machine's: only its last part counts. */
export const savedOutputsOf =
  (log: LogFile, sessionId: () => string): SavedOutputs =>
  (path) => {
    const files = savedOutputFolders(log, sessionId()).map((folder) =>
      sideFile(log, folder, win32.basename(path)),
    );
    return readSideText(files.find(Boolean));
  };

export function savedOutputFiles(log: LogFile, sessionId: string): LogFile[] {
  // A change inside a ZIP shows in the log's own stamp.
  if (log.member !== undefined) return [];
  return savedOutputFolders(log, sessionId).flatMap((folder) =>
    namesIn(join(dirname(log.path), folder)).flatMap((name) => sideFile(log, folder, name) ?? []),
  );
}

export function namesIn(folder: string): string[] {
  try {
    return existsSync(folder) ? readdirSync(folder).sort() : [];
  } catch {
    return [];
  }
}

export const metaFile = (log: LogFile): LogFile | undefined => sideFile(log, '.', `${stemOf(log)}.meta.json`);

export const readMeta = (log: LogFile): JsonObject => asObject(parseJson(readSideText(metaFile(log)) ?? ''));
