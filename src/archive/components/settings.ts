import { z } from 'zod';

const file = z
  .string()
  .regex(/\.(?:[jt]sx?|m[jt]s)$/, 'Expected a Preact component, in a .tsx, .jsx, .ts or .js file');

export const componentSettingsSchema = z
  .strictObject({
    header: file.optional(),
    footer: file.optional(),
    row: file.optional().describe('A session in the lists'),
    cards: z.record(z.string().min(1), file).optional().describe('By the tool’s name in the log'),
  })
  .describe('Files that replace parts of the site, relative to the settings file');

export type ComponentSettings = z.infer<typeof componentSettingsSchema>;

/** The same settings with `change` applied to each file. */
export function mapFiles(settings: ComponentSettings, change: (file: string) => string): ComponentSettings {
  const map = (files: object): object =>
    Object.fromEntries(
      Object.entries(files).map(([key, value]) => [
        key,
        typeof value === 'object' ? map(value) : value && change(value),
      ]),
    );
  return map(settings);
}

/** Each file by its part, such as `row` or `cards.Bash`. */
export function partsOf({ cards = {}, ...others }: ComponentSettings = {}): Map<string, string> {
  const parts = [
    ...Object.entries(others),
    ...Object.entries(cards).map(([tool, path]) => [`cards.${tool}`, path]),
  ];
  return new Map(parts.filter((part): part is [string, string] => part[1] !== undefined));
}
