import type { SecretMatch } from '../../ingest/redact/index.ts';
import { HOME_PATH } from '../../ingest/redact/rules/homes.ts';
import { print } from './terminal.ts';

export const placeOf = ({ session, anchor }: { session: string; anchor: string }): string =>
  anchor ? `${session}#${anchor}` : session;

export function printTable(heading: string, rows: [place: string, text: string][]): void {
  const width = rows.reduce((widest, [place]) => Math.max(widest, place.length), 0);
  print([heading, ...rows.map(([place, text]) => `  ${place.padEnd(width)}  ${text}`), ''].join('\n'));
}

export function printMatches(matches: SecretMatch[]): void {
  const byKind = Map.groupBy(matches, ({ kind }) => kind);
  // Home paths are very common, so they are summed up by session and printed first, leaving the secrets in view.
  const homes = byKind.get(HOME_PATH) ?? [];
  byKind.delete(HOME_PATH);
  if (homes.length > 0) {
    const bySession = [...Map.groupBy(homes, ({ session }) => session)];
    printTable(
      `${HOME_PATH} (${homes.length}; --json lists each)`,
      bySession.map(([session, each]) => [session, `${each.length}, such as ${each[0]!.context}`]),
    );
  }
  for (const [kind, each] of [...byKind].sort(([a], [b]) => a.localeCompare(b, 'en')))
    printTable(
      `${kind} (${each.length})`,
      each.map((match) => [`${placeOf(match)} ${match.field}`, match.context]),
    );
}
