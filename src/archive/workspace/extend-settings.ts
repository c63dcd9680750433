import { extname } from 'node:path';
import { parseDocument } from 'yaml';
import { readText, writeAtomically } from '../../system/files.ts';
import type { Settings } from './settings.ts';

/** Sets `values` in a settings file, and keeps its comments. False for a file that is code, which is left alone. */
export function extendSettings(file: string, values: Partial<Settings>): boolean {
  const [text, extension] = [readText(file), extname(file)];
  if (extension === '.json') {
    writeAtomically(file, `${JSON.stringify({ ...JSON.parse(text), ...values }, null, 2)}\n`);
  } else if (/^\.ya?ml$/.test(extension)) {
    const document = parseDocument(text);
    for (const [name, value] of Object.entries(values)) document.set(name, value);
    writeAtomically(file, document.toString({ flowCollectionPadding: false, lineWidth: 0 }));
  } else return false;
  return true;
}
