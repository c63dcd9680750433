// A person's own settings. They lie outside every archive, so that a private name need not stand in one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { redactSettingsSchema } from '../../ingest/redact/settings.ts';
import { readText, writeAtomically } from '../../system/files.ts';
import { withLock } from '../../system/lock.ts';
import { realPath } from '../../system/paths.ts';
import { readSettingsFile } from './settings-file.ts';
import { excludeSchema } from './settings.ts';
import { configFolder } from './user-folders.ts';

const membershipSchema = z.strictObject({
  projects: z
    .array(z.string().min(1))
    .default([])
    .describe('The chosen projects: each a remote, or one folder'),
});

/** What a person has decided about one archive. */
export type Membership = z.infer<typeof membershipSchema>;

/** It has no key that could loosen a team's rule. */
const personalSchema = z.strictObject({
  exclude: excludeSchema.prefault({}),
  redact: redactSettingsSchema.unwrap().pick({ words: true, patterns: true, omit: true }).prefault({}),
  archives: z.record(z.string(), membershipSchema).default({}).describe('By the full path of the store'),
});

export type PersonalSettings = z.infer<typeof personalSchema>;

export const personalFile = (): string => join(configFolder(), 'settings.yaml');

export async function loadPersonalSettings(): Promise<PersonalSettings> {
  const file = personalFile();
  return personalSchema.parse(existsSync(file) ? await readSettingsFile(file, personalSchema) : {});
}

export const membershipOf = ({ archives }: PersonalSettings, storeDir: string): Membership =>
  archives[realPath(storeDir)] ?? membershipSchema.parse({});

const HEADING = '# Your own Sessionbook settings. See docs/settings.md in the sessionbook package.\n';

/** Sets the keys that `change` returns, and keeps the rest of the file with its comments. */
export async function updateMembership(
  storeDir: string,
  change: (current: Membership) => Partial<Membership>,
): Promise<void> {
  const file = personalFile();
  const { parseDocument } = await import('yaml');
  await withLock(join(configFolder(), '.lock'), async () => {
    const current = membershipOf(await loadPersonalSettings(), storeDir);
    const document = parseDocument(existsSync(file) ? readText(file) : HEADING);
    for (const [key, value] of Object.entries(change(current)))
      document.setIn(['archives', realPath(storeDir), key], value);
    // A file among somebody's dotfiles is often a link.
    writeAtomically(realPath(file), document.toString());
  });
}
