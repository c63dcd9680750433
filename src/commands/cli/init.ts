import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeAtomically } from '../../system/files.ts';
import { PACKAGE_DIR } from '../../system/program.ts';
import { findSettingsFile } from '../../archive/workspace/settings-file.ts';
import type { CliContext } from './context.ts';
import { printRow } from './report.ts';
import { print } from './terminal.ts';

const template = (name: string): string => readText(join(PACKAGE_DIR, 'templates', name));

const lines = (text: string): string[] => text.split(/\r?\n/);

/** Never overwrites: an existing file is kept, and a .gitignore gains only the lines it lacks. */
export function runInit(context: CliContext): void {
  function create(path: string, templateName: string): void {
    const exists = existsSync(path);
    if (!exists) writeAtomically(path, template(templateName));
    printRow(exists ? 'Kept' : 'Wrote', context.show(path));
  }
  create(
    findSettingsFile([context.path('.')]) ?? context.path('sessionbook.config.yaml'),
    'sessionbook.config.yaml',
  );
  create(context.path('.github/workflows/sessionbook.yml'), 'workflow.yml');

  const ignoreFile = context.path('.gitignore');
  const ignored = existsSync(ignoreFile) ? readText(ignoreFile) : '';
  const missing = lines(template('gitignore')).filter((line) => line && !lines(ignored).includes(line));
  if (missing.length > 0)
    writeAtomically(ignoreFile, `${[ignored.trimEnd(), missing.join('\n')].filter(Boolean).join('\n\n')}\n`);
  printRow(missing.length === 0 ? 'Kept' : ignored ? 'Extended' : 'Wrote', context.show(ignoreFile));

  print(`\nSee what would be masked:  ${context.command('scan', '--local')}`);
  print(`Add your sessions:         ${context.command('import', '--local', '--as', 'YOUR-NAME')}`);
  print(`Build the site:            ${context.command('build')}`);
}
