// A word in the personal settings is a secret from the team too, so nothing stored may confirm a guess at it.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RedactSettings } from '../../ingest/redact/settings.ts';
import { readText, writeAtomically } from '../../system/files.ts';
import { isWritable } from '../../system/paths.ts';
import { configFolder } from './user-folders.ts';

export interface PrivateMasks {
  /** Goes into the hash of each name that the personal settings mask. */
  key: string;
  /** The rules without the personal ones. */
  shared: RedactSettings;
}

export function personalKey(): string {
  const file = join(configFolder(), 'key');
  if (existsSync(file)) return readText(file).trim();
  const key = randomBytes(16).toString('hex');
  if (isWritable(configFolder())) writeAtomically(file, `${key}\n`);
  return key;
}
