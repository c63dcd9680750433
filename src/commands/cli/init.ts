import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkoutAt } from '../../archive/projects/git.ts';
import { extendSettings } from '../../archive/workspace/extend-settings.ts';
import { findSettingsFile, readSettingsFile } from '../../archive/workspace/settings-file.ts';
import { type Settings, settingsSchema } from '../../archive/workspace/settings.ts';
import type { Host } from '../../model/hosts.ts';
import { newPassphrase, PASSPHRASE_VARIABLE } from '../../site/encryption/passphrase.ts';
import { readText, writeAtomically } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import { PACKAGE_DIR } from '../../system/program.ts';
import type { CliContext } from './context.ts';
import { printRow } from './import-summary.ts';
import { print } from './terminal.ts';

const ACTIONS_FILE = '.github/workflows/sessionbook.yml';
const ACTIONS_SECRET = `Add the passphrase as the secret ${PASSPHRASE_VARIABLE}, under Settings > Secrets and variables > Actions.`;

/** Where each host's workflow goes, and what only a person can do for it. */
const SET_UPS: Record<Host, { workflow: string; steps: string[] }> = {
  'github-pages': {
    workflow: ACTIONS_FILE,
    steps: [ACTIONS_SECRET, 'Under Settings > Pages, choose "GitHub Actions" as the source.'],
  },
  cloudflare: {
    workflow: ACTIONS_FILE,
    steps: [
      ACTIONS_SECRET,
      'Add the secrets CLOUDFLARE_ACCOUNT_ID and CLOUDFLARE_API_TOKEN, a token that may edit Cloudflare Pages.',
    ],
  },
  gitlab: {
    workflow: '.gitlab-ci.yml',
    steps: [
      `Add the passphrase as the masked variable ${PASSPHRASE_VARIABLE}, under Settings > CI/CD > Variables.`,
    ],
  },
};

const template = (name: string): string => readText(join(PACKAGE_DIR, 'templates', name));

const lines = (text: string): string[] => text.split(/\r?\n/);

/** Resolves to the host that was asked for, now or before. */
async function writeSettings(context: CliContext, host: Host | undefined): Promise<Host | undefined> {
  const found = findSettingsFile([context.path('.')]);
  const file = found ?? context.path('sessionbook.config.yaml');
  if (!found) writeAtomically(file, template('sessionbook.config.yaml'));
  const settings = await readSettingsFile(file, settingsSchema);
  const wanted: Partial<Settings> = {
    ...(host && host !== settings.host && { host }),
    ...(host && settings.encrypt === undefined && { encrypt: true }),
    ...(!settings.salt && { salt: randomBytes(16).toString('base64url') }),
  };
  const lacksSome = Object.keys(wanted).length > 0;
  const isExtended = lacksSome && extendSettings(file, wanted);
  printRow(!found ? 'Wrote' : isExtended ? 'Extended' : 'Kept', context.show(file));
  if (lacksSome && !isExtended)
    context.reporter.warn(`Add to ${context.show(file)}: ${JSON.stringify(wanted)}`);
  return host ?? settings.host;
}

function writeWorkflow(context: CliContext, host: Host): void {
  const [file, workflow] = [context.path(SET_UPS[host].workflow), template(`workflows/${host}.yml`)];
  const exists = existsSync(file);
  if (!exists) writeAtomically(file, workflow);
  printRow(exists ? 'Kept' : 'Wrote', context.show(file));
  const root = checkoutAt(context.path('.'))?.root;
  if (root && realPath(root) !== realPath(context.path('.')))
    context.reporter.warn(
      `No host runs a workflow in a subfolder. Run this in ${root} instead, or run \`git init\` here.`,
    );
  if (lines(readText(file)).join() !== lines(workflow).join())
    context.reporter.warn(
      `${context.show(file)} is not the workflow for ${host}. To get that, move it away and run this again.`,
    );
}

function writeIgnoreFile(context: CliContext): void {
  const file = context.path('.gitignore');
  const ignored = existsSync(file) ? readText(file) : '';
  const missing = lines(template('gitignore')).filter((line) => line && !lines(ignored).includes(line));
  if (missing.length > 0)
    writeAtomically(file, `${[ignored.trimEnd(), missing.join('\n')].filter(Boolean).join('\n\n')}\n`);
  printRow(missing.length === 0 ? 'Kept' : ignored ? 'Extended' : 'Wrote', context.show(file));
}

/** Replaces no file. The passphrase is only printed, so git cannot take it. */
export async function runInit(context: CliContext, options: { host?: Host }): Promise<void> {
  const host = (await writeSettings(context, options.host)) ?? 'github-pages';
  writeWorkflow(context, host);
  writeIgnoreFile(context);

  print(`\nA new passphrase for the site:  ${newPassphrase()}`);
  print('It is stored nowhere: put it in your password manager. If the team has one already, keep that.\n');
  const manifest = context.path('package.json');
  const isInstalled = existsSync(manifest) && readText(manifest).includes('"sessionbook":');
  const steps = [
    ...(isInstalled
      ? []
      : ['Install Sessionbook in this folder, for the workflow to use (docs/guides/publishing.md).']),
    'Create a private repository: content/ is not encrypted, only the site is.',
    ...SET_UPS[host].steps,
    `Commit this folder and push it there. Then run: ${context.command('join')}`,
    'Each teammate runs: sessionbook join GIT-URL',
  ];
  for (const [index, step] of steps.entries()) print(`${index + 1}. ${step}`);
}
