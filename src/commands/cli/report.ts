// How a run ends: what was added, changed, masked and skipped.
import type { ImportReport } from '../../archive/import/import.ts';
import { UserError } from '../../model/errors.ts';
import type { CliContext } from './context.ts';
import { plural, print } from './terminal.ts';

const SHOWN_KINDS = 6;

function breakdown(counts: Map<string, number>, noun: string): string {
  const kinds = [...counts].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  const total = kinds.reduce((sum, [, count]) => sum + count, 0);
  const shown = kinds.slice(0, SHOWN_KINDS).map(([kind, count]) => `${kind}: ${count.toLocaleString('en')}`);
  if (kinds.length > SHOWN_KINDS) shown.push(plural(kinds.length - SHOWN_KINDS, 'more kind'));
  return total === 0 ? 'nothing' : `${plural(total, noun)} (${shown.join(', ')})`;
}

export function printRow(label: string, text: string): void {
  print(`${label.padEnd(9)} ${text}`);
}

export function printImport({ sessions, masked, unknown }: ImportReport): void {
  const { added, updated, unchanged, removed, excluded, empty } = sessions;
  printRow('Sessions', `${added} added, ${updated} changed, ${unchanged} unchanged`);
  printRow('Masked', breakdown(masked, 'value'));
  printRow(
    'Skipped',
    breakdown(new Map(Object.entries({ removed, excluded, 'no turns': empty })), 'session'),
  );
  if (unknown.size > 0) printRow('Unknown', breakdown(unknown, 'event'));
}

export function enforceStrict({ reporter }: CliContext, strict: boolean | undefined): void {
  if (!strict || reporter.damage === 0) return;
  throw new UserError(
    `--strict: ${plural(reporter.damage, 'warning')} above. All that could be read was kept.`,
  );
}
