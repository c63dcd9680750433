// Results go to stdout; progress and warnings go to stderr.
import { relative } from 'node:path';
import { styleText } from 'node:util';
import type { Reporter } from '../../archive/threads/job.ts';
import { isInside } from '../../system/files.ts';
import type { Problem } from '../../ingest/readers/reader.ts';

/** Log text and file names must not be able to steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const shortPath = (path: string, from: string): string =>
  isInside(path, from) ? relative(from, path) || '.' : path;

export const dayOf = (time: number | undefined): string =>
  time ? new Date(time).toISOString().slice(0, 10) : '-';

export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** Rows with their cells in columns. */
export function tableLines(rows: string[][]): string[] {
  const widthOf = (column: number): number =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Quick work needs no progress, and a log file should not fill with it. */
const FIRST_PROGRESS_MS = 500;
const PROGRESS_EVERY_MS = process.stderr.isTTY ? 100 : 3000;

export class TerminalReporter implements Reporter {
  /** How many problems would fail a `--strict` run. */
  damage = 0;
  readonly #typedIn: string;
  /** `serve --watch` meets the same problems on every build. */
  readonly #reported = new Set<string>();
  #nextProgress = performance.now() + FIRST_PROGRESS_MS;

  constructor(typedIn: string) {
    this.#typedIn = typedIn;
  }

  #write(text: string): void {
    process.stderr.write(process.stderr.isTTY ? `\r\u001b[K${text}` : text);
  }

  #label(colour: 'yellow' | 'red' | 'dim', label: string, message: string): void {
    this.#write(`${styleText(colour, label, { stream: process.stderr })} ${printable(message)}\n`);
  }

  info(message: string): void {
    this.#write(`${printable(message)}\n`);
  }

  warn(message: string): void {
    this.#label('yellow', 'warning:', message);
  }

  error(message: string): void {
    this.#label('red', 'error:', message);
  }

  problem({ severity, file, line, message }: Problem): void {
    const text = `${shortPath(file, this.#typedIn)}${line ? `:${line}` : ''}: ${message}`;
    if (this.#reported.has(text)) return;
    this.#reported.add(text);
    if (severity === 'note') return this.#label('dim', 'note:', text);
    this.damage++;
    this.warn(text);
  }

  progress(label: string, done: number, total: number): void {
    if (done === total) return this.#write('');
    if (performance.now() < this.#nextProgress) return;
    this.#nextProgress = performance.now() + PROGRESS_EVERY_MS;
    this.#write(
      `${label}: ${done} of ${total} (${Math.floor((100 * done) / total)}%)${process.stderr.isTTY ? '' : '\n'}`,
    );
  }
}
