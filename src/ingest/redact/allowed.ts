// Values that the user unticked in `scan`: one file each, so that stores merge without conflict.
import { hash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../system/files.ts';

const HEAD_LENGTH = 20;
const HEAD_DIGITS = 16;

const digest = (text: string): string => hash('sha256', `sessionbook allowed\n${text}`);

/** Doubled backslashes are one spelling of the same value. */
const plain = (value: string): string => value.replace(/\\+/g, '\\');

const headOf = (value: string): string => digest(plain(value).slice(0, HEAD_LENGTH)).slice(0, HEAD_DIGITS);

/** Starts with a hash of the value's start, by which the gate knows it even where a page cuts it short. */
export const fingerprintOf = (value: string): string =>
  headOf(value) + digest(plain(value)).slice(HEAD_DIGITS);

export interface AllowList {
  has(value: string): boolean;
  hasStartOf(value: string): boolean;
}

export function allowList(values: string[], fingerprints: string[]): AllowList {
  const all = new Set([...values.map(fingerprintOf), ...fingerprints]);
  const heads = new Set([...all].map((fingerprint) => fingerprint.slice(0, HEAD_DIGITS)));
  const hasStartOf = (value: string): boolean => heads.size > 0 && heads.has(headOf(value));
  return { hasStartOf, has: (value) => hasStartOf(value) && all.has(fingerprintOf(value)) };
}

export function readAllowed(storeDir: string): string[] {
  const folder = join(storeDir, 'allowed');
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .flatMap((name) => /^[0-9a-f]{64}(?=\.json$)/.exec(name) ?? [])
    .sort();
}

/** The file's content is only for people who review the store; its name is the record. */
export function writeAllowed(storeDir: string, value: { fingerprint: string; kind: string }): void {
  const folder = join(storeDir, 'allowed');
  writeAtomically(join(folder, `${value.fingerprint}.json`), `${JSON.stringify({ kind: value.kind })}\n`);
}
