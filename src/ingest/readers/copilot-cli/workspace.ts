// The file beside a log that has the session's title.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import type { Session } from '../../../model/session.ts';
import { readSideText, sideFile } from '../files.ts';
import { asObject, asString, type JsonObject } from '../json.ts';
import type { LogFile } from '../reader.ts';

export const WORKSPACE = 'workspace.yaml';

export const workspaceFile = (log: LogFile): LogFile | undefined => sideFile(log, '.', WORKSPACE);

let yaml: typeof Yaml | undefined;

function readFields(file: LogFile | undefined): JsonObject {
  const text = readSideText(file);
  if (!text) return {};
  yaml ??= createRequire(import.meta.url)('yaml') as typeof Yaml;
  const document = yaml.parseDocument(text);
  return document.errors.length === 0 ? asObject(document.toJS()) : {};
}

export function applyWorkspace(session: Session, file: LogFile | undefined): void {
  const { id, name, summary, cwd, user_named } = readFields(file);
  if (id !== session.sourceId) return;
  session.cwd ??= asString(cwd);
  const title = asString(name ?? summary);
  const words = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const first = session.turns[0]?.entries.find((entry) => entry.type === 'prompt');
  // Until it has a name, a session goes by the start of its first prompt, which may end in half a secret.
  const isExcerpt = title && first && words(first.text).startsWith(words(title).replace(/(\.\.\.|…)$/, ''));
  if (title && (user_named || !isExcerpt)) session.title = title;
}
