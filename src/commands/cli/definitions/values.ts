// What options take.
import { InvalidArgumentError } from 'commander';
import { EXTRAS, type Format, formatNamed, FORMATS } from '../../../analysis/export/choices.ts';

export const SESSION = "an archive id, the log's own id, a unique prefix of either, or `latest`";

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

export function portNumber(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('Expected a port from 0 to 65535.');
  return Number(text);
}

/** An unset shell variable must not fall back to the default, which may be another archive. */
export function somePath(text: string): string {
  if (text === '') throw new InvalidArgumentError('Expected a path.');
  return text;
}

export function countFromOne(text: string): number {
  if (wholeNumber(text) < 1) throw new InvalidArgumentError('Expected 1 or more.');
  return Number(text);
}

export function someFormat(text: string): Format {
  const format = formatNamed(text);
  if (!format) throw new InvalidArgumentError(`Allowed choices are ${FORMATS.join(', ')}.`);
  return format;
}

export function extrasNamed(text: string, before: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (!names.every((name) => EXTRAS.some((extra) => extra === name)))
    throw new InvalidArgumentError(`Expected any of ${EXTRAS.join(',')}.`);
  return [...before, ...names];
}

export const collect = (value: string, values: string[] = []): string[] => [...values, value];
