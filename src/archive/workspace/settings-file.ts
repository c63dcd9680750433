import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { messageOf, UserError } from '../../model/errors.ts';
import { readText } from '../../system/files.ts';

const DATA_EXTENSIONS = ['.yaml', '.yml', '.json'];
const EXTENSIONS = [...DATA_EXTENSIONS, '.mjs', '.js', '.cjs', '.ts', '.mts'];

export const isModule = (file: string): boolean => !DATA_EXTENSIONS.includes(extname(file));

/** Every name that a folder's settings file may have. */
export const settingsFilesIn = (folder: string): string[] =>
  EXTENSIONS.map((extension) => join(folder, `sessionbook.config${extension}`));

/** The settings file of the first folder that has one. */
export function findSettingsFile(folders: string[]): string | undefined {
  for (const folder of folders) {
    const found = settingsFilesIn(folder).filter(existsSync);
    if (found.length > 1) throw new UserError(`Found ${found.join(' and ')}. Keep one settings file.`);
    if (found[0]) return found[0];
  }
  return undefined;
}

/** Every list holds text, where YAML would take the id 019e7583 or the word 007 for a number. */
async function parseYaml(text: string): Promise<unknown> {
  const { parseDocument, visit } = (await import('yaml')).default;
  const document = parseDocument(text);
  // The rest of the message quotes the file, whose words to redact must not reach an agent or a log.
  if (document.errors[0]) throw new Error(document.errors[0].message.replace(/:?\n.*/s, ''));
  visit(document, {
    Scalar(key, node) {
      if (typeof key === 'number' && node.value !== null) node.value = node.source;
    },
  });
  return document.toJS() ?? {};
}

async function parse(file: string): Promise<unknown> {
  if (extname(file) === '.json') return JSON.parse(readText(file));
  if (!isModule(file)) return parseYaml(readText(file));
  // The query makes a long-running command see an edited file.
  return (await import(`${pathToFileURL(file).href}?${statSync(file).mtimeMs}`)).default;
}

/** What the file says, once it has passed `schema`, without the defaults. */
export async function readSettingsFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): Promise<z.input<Schema>> {
  if (!existsSync(file)) throw new UserError(`${file} does not exist. Name a settings file with --config.`);
  if (!EXTENSIONS.includes(extname(file)) || statSync(file).isDirectory())
    throw new UserError(`${file} is no settings file. Name one that ends in ${EXTENSIONS.join(', ')}.`);
  const data = await parse(file).catch((error: unknown) => {
    throw new UserError(`Could not read the settings in ${file}: ${messageOf(error)}`);
  });
  const result = schema.safeParse(data);
  if (result.success) return data as z.input<Schema>;
  throw new UserError(
    `The settings in ${file} are not valid:\n${z.prettifyError(result.error)}\nSee docs/reference/settings.md for every setting.`,
  );
}
