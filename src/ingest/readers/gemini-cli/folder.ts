// A session's working folder, of which the log has only a hash.
import { hash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { fullPath, readSideText, sideFile } from '../files.ts';
import type { LogFile } from '../reader.ts';
import type { Log } from './log.ts';
import { partsOf } from './parts.ts';
import { asObject, asObjects, asStrings } from '../json.ts';

export const PROJECT_ROOT = '.project_root';

const MAX_CANDIDATES = 100;

export function projectRootFile(log: LogFile): LogFile | undefined {
  const folder = dirname(fullPath(log));
  const up = basename(folder) === 'chats' ? '..' : basename(dirname(folder)) === 'chats' && '../..';
  return up ? sideFile(log, up, PROJECT_ROOT) : undefined;
}

/** The workspace that the opening context lists, and the paths that tools were given. */
function* pathsIn({ header, items }: Log): Generator<string> {
  yield* asStrings(header.directories);
  for (const item of items) {
    if (!('message' in item)) continue;
    for (const { text } of partsOf(item.message.content)) {
      if (typeof text !== 'string' || !text.startsWith('<session_context>')) continue;
      for (const [, path] of text.matchAll(/^ {2}- (.+)$/gm)) yield path!;
    }
    for (const { args, resultDisplay } of asObjects(item.message.toolCalls)) {
      const { file_path, absolute_path, path, dir_path } = asObject(args);
      yield* asStrings([file_path, absolute_path, path, dir_path, asObject(resultDisplay).filePath]);
    }
  }
}

/** Without the file that names it, the folder is the one in the log's paths that has the right hash. */
export function workingFolder(file: LogFile, log: Log): string | undefined {
  const named = readSideText(projectRootFile(file))?.trim();
  if (named) return named;
  const absolute = pathsIn(log).filter((path) => path.length < 1000 && /^(\/|\w:\\)/.test(path));
  for (const path of absolute.take(MAX_CANDIDATES)) {
    for (const { index } of path.matchAll(/[\\/]|$/g)) {
      if (hash('sha256', path.slice(0, index)) === log.header.projectHash) return path.slice(0, index);
    }
  }
  return undefined;
}
