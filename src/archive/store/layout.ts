// What lies where in the store. No file is shared between sessions or people, so git merges never conflict.
import { hash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UserError } from '../../model/errors.ts';
import { namesIn, readText, writeAtomically } from '../../system/files.ts';
import { refuseNonFolder } from '../../system/paths.ts';
import { refuseNewerFormat, STORE_FORMAT } from './format.ts';

const UNCREDITED = '_';

/** The suffix keeps apart names that differ only in case or script, and avoids Windows' reserved names. */
function personFolder(person: string | undefined): string {
  if (!person) return UNCREDITED;
  const letters =
    person
      .normalize('NFKD')
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .match(/[a-z0-9]+/g) ?? [];
  return [...letters.slice(0, 3).map((word) => word.slice(0, 16)), hash('sha256', person).slice(0, 4)].join(
    '-',
  );
}

/** Paths of session files are relative to the store, with forward slashes. */
export const sessionFile = (id: string, person: string | undefined): string =>
  `sessions/${personFolder(person)}/${id}.json`;

export const mediaPath = (storeDir: string, name: string): string => join(storeDir, 'media', name);

function subfolders(storeDir: string, parent: string): string[] {
  if (!existsSync(join(storeDir, parent))) return [];
  const entries = readdirSync(join(storeDir, parent), { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? `${parent}/${entry.name}` : [])).sort();
}

const filesIn = (storeDir: string, folder: string): string[] =>
  namesIn(join(storeDir, folder)).map((name) => `${folder}/${name}`);

/** Everything in the people's folders, whether a session or not. */
export const listPeoplesFiles = (storeDir: string): string[] =>
  subfolders(storeDir, 'sessions').flatMap((folder) => filesIn(storeDir, folder));

export const listSessionFiles = (storeDir: string): string[] =>
  listPeoplesFiles(storeDir).filter((file) => /\/[^./][^/]*\.json$/.test(file));

export const idOfFile = (file: string): string => basename(file).split('.')[0]!;

/** More than one when several people imported the session. */
export const copiesOf = (storeDir: string, id: string): string[] =>
  subfolders(storeDir, 'sessions')
    .map((folder) => `${folder}/${id}.json`)
    .filter((file) => existsSync(join(storeDir, file)));

export const markNames = (storeDir: string): string[] => namesIn(join(storeDir, 'removed'));

export const removedIds = (storeDir: string): Set<string> =>
  new Set(markNames(storeDir).flatMap((name) => /^([^.]+)(?:\.json)?$/.exec(name)?.[1] ?? []));

/** The same bytes from every release, so that two people who remove one session do not conflict. */
export function markRemoved(storeDir: string, id: string): void {
  writeAtomically(join(storeDir, 'removed', `${id}.json`), '{"format":1}\n', { durable: true });
}

export const isEmptyStore = (storeDir: string): boolean =>
  listSessionFiles(storeDir).length === 0 && removedIds(storeDir).size === 0;

const formatFile = (storeDir: string): string => join(storeDir, 'format.json');

/** A later format may lay the store out differently, so the store as a whole states its version too. */
export function refuseNewerStore(storeDir: string): void {
  const file = formatFile(storeDir);
  if (!existsSync(file)) return;
  let data: unknown;
  try {
    data = JSON.parse(readText(file));
  } catch {
    throw new UserError(`${file} is not valid JSON. Restore it from git, or delete it.`);
  }
  refuseNewerFormat(data, file);
}

/** Catches a `--store` that names something else, before it reads as an empty store or is written to. */
export function refuseNonStore(storeDir: string): void {
  refuseNonFolder(storeDir, '--store');
  const inner = join(storeDir, 'content');
  if (!existsSync(formatFile(storeDir)) && existsSync(formatFile(inner)))
    throw new UserError(`${storeDir} is not a store, but holds one. Pass --store ${inner}`);
}

/** Before every write, so that an older release refuses a store that it would misread. */
export function stateFormat(storeDir: string): void {
  const [file, statement] = [formatFile(storeDir), `{"format":${STORE_FORMAT}}`];
  if (!existsSync(file) || readText(file).trim() !== statement)
    writeAtomically(file, `${statement}\n`, { durable: true });
}

/** Deletes the temporary files of writes that were killed. Only while holding the store's lock. */
export function sweepUnfinishedWrites(storeDir: string): void {
  for (const folder of [
    '.',
    'media',
    'removed',
    'allowed',
    'labels',
    ...subfolders(storeDir, 'sessions'),
    ...listPeoplesFiles(storeDir).filter((path) => path.endsWith('.parts')),
    ...subfolders(storeDir, 'journals'),
  ]) {
    const leftovers = filesIn(storeDir, folder).filter((file) =>
      /\/([a-z0-9.-]+\.jsonl?|[0-9a-f]{64}\.\w+)\.\d+$/.test(file),
    );
    for (const file of leftovers) rmSync(join(storeDir, file));
  }
}
