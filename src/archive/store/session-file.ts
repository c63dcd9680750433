// Reads and writes one stored session, with its parts. `file` is relative to the store.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { RedactedSession } from '../../model/session.ts';
import { sumOf } from '../../model/sum.ts';
import { withTopic } from '../../model/topic-upgrade.ts';
import { hashOf, namesIn, readText, stampOf, writeAtomically } from '../../system/files.ts';
import { blobIdOf } from './blob-ids.ts';
import {
  type EncodedSession,
  refuseNewerFormat,
  type StoredDocument,
  storedSessionSchema,
} from './format.ts';
import { stateFormat } from './layout.ts';
import { type Copy, mergeKeepingEdits } from './merge/edits.ts';
import { turnsIn } from './parts.ts';
import { editsIn } from './seals.ts';

/** Why a file cannot be used, in words that never quote it. */
export class Damage extends Error {}

const partsFolder = (storeDir: string, file: string): string =>
  join(storeDir, `${file.replace(/\.json$/, '')}.parts`);

const CONFLICT = /^<{7}.*\n([^]*?)(?:^\|{7}.*\n[^]*?)?^={7}\n([^]*?)^>{7}.*(?:\n|$)/gm;

/** The text itself, or our side and theirs where git left a conflict in it. */
const sidesOf = (text: string): string[] =>
  /^<{7}/m.test(text) ? [text.replace(CONFLICT, '$1'), text.replace(CONFLICT, '$2')] : [text];

function parse(storeDir: string, file: string, text: string): StoredDocument {
  const document = JSON.parse(text) as StoredDocument;
  if (!document?.parts) return document;
  const read = (name: string): Buffer => readFileSync(join(partsFolder(storeDir, file), basename(name)));
  return { ...document, turns: turnsIn(document.parts.values().map(read)) };
}

function check(storeDir: string, file: string, text: string): StoredDocument {
  let document: StoredDocument;
  try {
    document = parse(storeDir, file, text);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') throw new Damage('one of its parts is missing');
    throw new Damage(/^<{7}/m.test(text) ? 'it holds half of a merge conflict' : 'it is not valid JSON');
  }
  refuseNewerFormat(document, join(storeDir, file));
  const { error } = storedSessionSchema.safeParse(document);
  if (error)
    throw new Damage(`it does not match the store format at ${error.issues[0]?.path.join('.') || 'the top'}`);
  if (basename(file) !== `${document.session.id}.json`)
    throw new Damage(`it was renamed from ${document.session.id}.json`);
  // Not the schema's copy, which reorders keys: writing a session back must not change its bytes.
  return document;
}

function sessionIn({ session, turns }: StoredDocument): RedactedSession {
  // The first readers named an entry's topic by an English label.
  const upgraded = session.reading
    ? turns
    : turns.map((turn) => ({ ...turn, entries: turn.entries.map(withTopic) }));
  return { ...session, turns: upgraded } as RedactedSession;
}

/** One session from versions of a file, such as the two sides of a git conflict. Throws `Damage`. */
export function mergeVersions(
  storeDir: string,
  file: string,
  versions: string[],
  { findEdits = true } = {},
): Copy {
  const sides = versions.map((text) => check(storeDir, file, text));
  return sides
    .map((side) => ({ session: sessionIn(side), edited: findEdits ? editsIn(side, sides) : [] }))
    .reduce(mergeKeepingEdits);
}

/** Git on Windows may check the store out with CRLF, which must not count as a change. */
const textOf = (storeDir: string, file: string): string =>
  readText(join(storeDir, file)).replaceAll('\r\n', '\n');

export interface StoredCopy extends Copy {
  file: string;
  hash: string;
  conflicted: boolean;
}

/** For a file that may come from a teammate, an older release or a text editor. It may be behind today's rules. */
export function openSession(
  storeDir: string,
  file: string,
  options?: { findEdits: boolean },
): StoredCopy | { damage: string } {
  const text = textOf(storeDir, file);
  const sides = sidesOf(text);
  try {
    const copy = mergeVersions(storeDir, file, sides, options);
    return { ...copy, file, hash: sessionHash(storeDir, file, text), conflicted: sides.length > 1 };
  } catch (error) {
    if (error instanceof Damage) return { damage: error.message };
    throw error;
  }
}

/** For a file that `openSession` has passed, and that is to be written again. */
export const reopenSession = (storeDir: string, file: string): Copy =>
  mergeVersions(storeDir, file, sidesOf(textOf(storeDir, file)));

/** For a file that `openSession` has passed, or that this program wrote. */
export function readSession(storeDir: string, file: string): RedactedSession {
  const text = readText(join(storeDir, file));
  try {
    return sessionIn(parse(storeDir, file, text));
  } catch {
    // It holds a git conflict.
    return reopenSession(storeDir, file).session;
  }
}

const partsOf = (storeDir: string, file: string): string[] =>
  namesIn(partsFolder(storeDir, file)).map((name) => join(partsFolder(storeDir, file), name));

/** Changes whenever the session may have. */
export const sessionStamp = (storeDir: string, file: string): string =>
  [join(storeDir, file), ...partsOf(storeDir, file)].map(stampOf).join();

export const sessionSize = (storeDir: string, file: string): number =>
  sumOf([join(storeDir, file), ...partsOf(storeDir, file)], (path) => statSync(path).size);

/** Parts are named by their content, but one may have been edited since. */
export function sessionHash(storeDir: string, file: string, text: string = textOf(storeDir, file)): string {
  const parts = partsOf(storeDir, file).map((path) => hashOf(readFileSync(path)));
  return blobIdOf(text) + parts.join('');
}

/** What `sessionHash` gives once it is written. */
export function encodedHash({ bytes, parts }: EncodedSession): string {
  const byName = new Map(parts.map((part) => [part.name, hashOf(part.bytes)]));
  return (
    blobIdOf(bytes) +
    [...byName.keys()]
      .sort()
      .map((name) => byName.get(name))
      .join('')
  );
}

/** A kill at any moment leaves the old session or the new one. */
export function writeSession(storeDir: string, file: string, { bytes, parts }: EncodedSession): void {
  const [path, folder] = [join(storeDir, file), partsFolder(storeDir, file)];
  // A new file can be imported again after a power cut, but one that is replaced may be the only copy.
  const durable = existsSync(path);
  stateFormat(storeDir);
  for (const part of parts) writeAtomically(join(folder, part.name), part.bytes, { durable });
  writeAtomically(path, bytes, { durable });
  for (const name of namesIn(folder))
    if (!parts.some((part) => part.name === name)) rmSync(join(folder, name));
}

/** The file and the folder of its parts, as far as they exist. */
export const sessionPaths = (storeDir: string, file: string): string[] =>
  [partsFolder(storeDir, file), join(storeDir, file)].filter((path) => existsSync(path));

export function deleteSession(storeDir: string, file: string): void {
  for (const path of sessionPaths(storeDir, file)) rmSync(path, { recursive: true });
}
