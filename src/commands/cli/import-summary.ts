// How a run ends: what was added, changed, masked and skipped.
import type { Archive } from '../../archive/catalog/archive.ts';
import type { ImportReport } from '../../archive/import/import.ts';
import { UserError } from '../../model/errors.ts';
import type { CliContext } from './context.ts';
import { plural, print } from './terminal.ts';

const SHOWN_KINDS = 6;

export function breakdown(counts: Map<string, number>, noun: string): string {
  const kinds = [...counts].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  const total = kinds.reduce((sum, [, count]) => sum + count, 0);
  const shown = kinds.slice(0, SHOWN_KINDS).map(([kind, count]) => `${kind}: ${count.toLocaleString('en')}`);
  if (kinds.length > SHOWN_KINDS) shown.push(plural(kinds.length - SHOWN_KINDS, 'more kind'));
  return total === 0 ? 'nothing' : `${plural(total, noun)} (${shown.join(', ')})`;
}

export function printRow(label: string, text: string): void {
  print(`${label.padEnd(9)} ${text}`);
}

/** Every project by name, however many: this is where somebody notices one that should not be there. */
function printTaken({ families }: Archive, { taken }: ImportReport): void {
  const ids = new Set(taken.map(({ id }) => id));
  const own = families.filter(({ members }) => members.some(({ id }) => ids.has(id)));
  if (own.length === 0) return;
  const projects = [...Map.groupBy(own, ({ members }) => members[0].project)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  printRow('Projects', projects.map(([name, each]) => `${name} (${each.length})`).join(', '));
  const { size } = new Set(taken.flatMap(({ media }) => media));
  printRow(
    'Images',
    size > 0 ? `${plural(size, 'image')}, which no rule can check: \`scan\` lists them` : 'none',
  );
}

export function warnOfRulesDue(context: CliContext, { behindRules }: ImportReport): void {
  if (behindRules.length === 0) return;
  context.reporter.warn(
    `Today's rules hide text that the store still holds, and git would commit, in ${plural(behindRules.length, 'session')}. ` +
      `To preview it and rewrite the store, run: ${context.command('scan', '--apply')}`,
  );
}

export function printWithdrawn(ids: string[]): void {
  if (ids.length > 0) printRow('Private', `taken out of the store: ${ids.join(', ')}`);
}

export function printImport(context: CliContext, archive: Archive, report: ImportReport): void {
  const { sessions, masked, unknown, withdrawn } = report;
  const { added, updated, unchanged, removed, excluded, unchosen, empty } = sessions;
  const skipped = {
    removed,
    excluded,
    '#private': sessions.private,
    'project not chosen': unchosen,
    'no turns': empty,
  };
  context.warnOfHidden(archive);
  warnOfRulesDue(context, report);
  // "Masked nothing" would read as a statement about the whole site.
  if (withdrawn.length === 0 && Object.values(sessions).every((count) => count === 0))
    return printRow('Sessions', 'none imported');
  printRow('Sessions', `${added} added, ${updated} changed, ${unchanged} unchanged`);
  printTaken(archive, report);
  printRow('Masked', breakdown(masked, 'value'));
  printRow('Skipped', breakdown(new Map(Object.entries(skipped)), 'session'));
  printWithdrawn(withdrawn);
  if (unchosen > 0) printRow('Choose', context.command(context.commandName, '--local', '--choose'));
  if (unknown.size > 0) printRow('Unknown', breakdown(unknown, 'event'));
}

export function enforceStrict({ reporter }: CliContext, strict: boolean | undefined): void {
  if (!strict || reporter.damage === 0) return;
  throw new UserError(
    `--strict: ${plural(reporter.damage, 'warning')} above. All that could be read was kept.`,
  );
}
