import { z } from 'zod';
import { HOSTS } from '../../model/hosts.ts';
import { pricesSchema } from '../../analysis/cost/rates.ts';
import { LANGUAGES } from '../../model/words/index.ts';
import { redactSettingsSchema } from '../../ingest/redact/settings.ts';
import { componentSettingsSchema } from '../components/settings.ts';
import { summarySettingsSchema } from '../summaries/settings.ts';

const names = z.array(z.string().trim().min(1)).default([]);

/** A glob, or a path from the working folder, would match nothing, and publish what it was meant to keep out. */
const project = z
  .string()
  .regex(
    /^(?:(?!\.\.?[\\/])[^*]*[^\\/*]|(?:~|[A-Za-z]:)?[\\/][^*]*)$/,
    'Expected a name such as shop or acme/shop, or a full path such as ~/personal, without wildcards. A path covers all below it',
  );

export const excludeSchema = z.strictObject({
  projects: z.array(project).default([]).describe('Project names, or folders that hold projects'),
  sessions: names.describe('Archive ids or the logs’ own ids, or their starts'),
  people: names,
  before: z.iso.date().optional().describe('Sessions that started before this day (UTC)'),
  after: z.iso.date().optional().describe('Sessions that started after this day (UTC)'),
});

export const quietMinutesSchema = z
  .number()
  .min(0)
  .describe('How long a session must be quiet before hooks share it');

export const settingsSchema = z.strictObject({
  $schema: z.string().optional(),
  title: z.string().min(1).default('Sessionbook'),
  language: z.enum(LANGUAGES).default('en').describe('Of the interface'),
  logo: z.string().optional().describe('An image file, relative to the settings file'),
  accent: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'Expected a colour such as "#2b50c8"')
    .optional(),
  stylesheet: z.string().optional().describe('A CSS file, relative to the settings file'),
  components: componentSettingsSchema.optional(),
  base: z.string().default('/').describe('The path that the site is served under'),
  url: z
    .url({ protocol: /^https?$/, error: 'Expected an address such as https://acme.github.io/archive/' })
    .regex(/^[^?#@\s]*$/, 'Expected an address without a query, a fragment, spaces or a password')
    .optional()
    .describe('Where the site is hosted, with its path. Commands then give absolute links'),
  host: z
    .enum(HOSTS)
    .optional()
    .describe('Where the site is deployed; a build warns when it is past the limits'),
  encrypt: z
    .boolean()
    .default(false)
    .describe('Encrypt the site with the passphrase in SESSIONBOOK_PASSPHRASE'),
  salt: z
    .string()
    .min(16)
    .optional()
    .describe('Random and public; makes the key differ from other archives’'),
  indexable: z.boolean().default(false).describe('Let search engines index the site'),
  replay: z
    .strictObject({ pauseCeiling: z.number().positive().default(1200).describe('In milliseconds') })
    .prefault({}),
  projects: z
    .record(z.string().min(1), z.array(project))
    .default({})
    .describe('For each name to show, the project names or folders that it stands for'),
  include: z
    .strictObject({
      projects: z.array(project).default([]).describe('Projects that --local reads on every machine'),
    })
    .prefault({}),
  exclude: excludeSchema.prefault({}),
  sync: z
    .strictObject({
      quietMinutes: quietMinutesSchema.default(30),
      public: z.boolean().default(false).describe('Push to a remote that anyone can read'),
    })
    .prefault({}),
  prices: pricesSchema,
  redact: redactSettingsSchema,
  summaries: summarySettingsSchema.optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
