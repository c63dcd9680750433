// A person's own settings. They lie outside every archive, so that a private name need not stand in one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Document } from 'yaml';
import { z } from 'zod';
import { redactSettingsSchema } from '../../ingest/redact/settings.ts';
import { readText, writeAtomically } from '../../system/files.ts';
import { withLock } from '../../system/lock.ts';
import { realPath } from '../../system/paths.ts';
import { readSettingsFile } from './settings-file.ts';
import { excludeSchema, quietMinutesSchema } from './settings.ts';
import { configFolder } from './user-folders.ts';

const membershipSchema = z.strictObject({
  projects: z
    .array(z.string().min(1))
    .default([])
    .describe('The chosen projects: each a remote, or one folder'),
  awaited: z.array(z.string().min(1)).optional().describe('Names that were chosen before they had a session'),
  included: z.array(z.string()).optional().describe('What include.projects stood for at the last `join`'),
  person: z.string().min(1).optional().describe('Who sync credits the sessions to'),
  branch: z.string().min(1).optional().describe('The branch that sync pulls and pushes'),
  joinedAt: z.iso.datetime().optional().describe('Set while the archive is joined'),
});

/** What a person has decided about one archive. */
export type Membership = z.infer<typeof membershipSchema>;

/** It has no key that could loosen a team's rule. */
const personalSchema = z.strictObject({
  exclude: excludeSchema.prefault({}),
  redact: redactSettingsSchema.unwrap().pick({ words: true, patterns: true, omit: true }).prefault({}),
  sync: z.strictObject({ quietMinutes: quietMinutesSchema.optional() }).prefault({}),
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

const HEADING =
  '# Your own Sessionbook settings. See docs/reference/settings.md in the sessionbook package.\n';

async function editPersonalFile(
  edit: (document: Document, current: PersonalSettings) => void,
): Promise<void> {
  const file = personalFile();
  const { parseDocument } = (await import('yaml')).default;
  await withLock(join(configFolder(), '.lock'), async () => {
    const document = parseDocument(existsSync(file) ? readText(file) : HEADING);
    edit(document, await loadPersonalSettings());
    // A file among somebody's dotfiles is often a link.
    writeAtomically(realPath(file), document.toString());
  });
}

/** Sets the keys that `change` returns, and keeps the rest of the file with its comments. */
export const updateMembership = (
  storeDir: string,
  change: (current: Membership) => Partial<Membership>,
): Promise<void> =>
  editPersonalFile((document, current) => {
    for (const [key, value] of Object.entries(change(membershipOf(current, storeDir))))
      document.setIn(['archives', realPath(storeDir), key], value);
  });

export const forgetMembership = (storeDir: string): Promise<void> =>
  editPersonalFile((document) => document.deleteIn(['archives', realPath(storeDir)]));

/** The one that was joined last comes first. */
export const joinedStores = ({ archives }: PersonalSettings): string[] =>
  Object.entries(archives)
    .flatMap(([store, { joinedAt }]) => (joinedAt ? { store, joinedAt } : []))
    .sort((a, b) => b.joinedAt.localeCompare(a.joinedAt))
    .map(({ store }) => store);
