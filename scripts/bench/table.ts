// Prints measurements as Markdown, a row as soon as it is known.
import type { Rows } from './measure.ts';

const COLUMNS = ['Case', 'Time', 'Against the fastest peer', 'Peak memory', 'Size'];

const printCells = (cells: (string | false | 0 | undefined)[]): void =>
  console.log(`| ${cells.map((cell) => cell || '').join(' | ')} |`);

export function printHead(title: string): void {
  console.log(`\n${title}\n`);
  printCells(COLUMNS);
  printCells(COLUMNS.map(() => '---'));
}

/** What times and sizes are compared with. */
export interface Scale {
  peerSeconds?: number;
  logBytes?: number;
}

export function printRows(rows: Rows, { peerSeconds = Infinity, logBytes = NaN }: Scale = {}): void {
  for (const [name, { seconds, megabytes, kilobytes, site }] of Object.entries(rows)) {
    // The corpus had too few logs for this case.
    if (Number.isNaN(seconds)) continue;
    printCells([
      name,
      seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`,
      peerSeconds < Infinity && `${(peerSeconds / seconds).toFixed(1)}x`,
      megabytes && `${Math.round(megabytes)} MB`,
      site
        ? `${Math.round(site.bytes / 1e6)} MB in ${site.files} files, ${(site.bytes / logBytes).toFixed(2)} of the logs`
        : kilobytes && `${Math.round(kilobytes)} KB fetched`,
    ]);
  }
}
