// Lines of a file as they are on disk, committed or not.
import { statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { squeeze } from '../../analysis/provenance/code-text.ts';
import type { Subject } from '../../analysis/provenance/subject.ts';
import { UserError } from '../../model/errors.ts';
import { isInside, readText } from '../../system/files.ts';
import type { Checkout } from './checkout.ts';

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

interface Blame {
  commit: string;
  committedAt: number;
  path: string;
}

/** By line. Empty for a file that was never committed. */
function blame(checkout: Checkout, file: string): Map<number, Blame> {
  const lines = new Map<number, Blame>();
  const times = new Map<string, number>();
  const report = checkout.ask('blame', '--incremental', '-w', '--no-textconv', '--', file) ?? '';
  const entries = report.matchAll(/^([0-9a-f]{40,}) \d+ (\d+) (\d+)\n([^]*?)^filename (.*)/gm);
  for (const [, commit = '', first, count, headers = '', path = file] of entries) {
    // Git describes a commit only once.
    if (!times.has(commit)) times.set(commit, Number(/^committer-time (\d+)/m.exec(headers)?.[1]) * 1000);
    if (/^0+$/.test(commit)) continue;
    for (let line = Number(first); line < Number(first) + Number(count); line++)
      lines.set(line, { commit, committedAt: times.get(commit) || Infinity, path });
  }
  return lines;
}

/** `file` is a real path. Without `first`, the whole of it. */
export function fileSubject(
  checkout: Checkout,
  file: string,
  first?: number,
  last: number | undefined = first,
): Subject {
  const { root } = checkout;
  const path = relative(root, file).replaceAll(sep, '/');
  const content = readText(file);
  if (content.includes('\0'))
    throw new UserError(`${path} is not text. Ask about the commit that changed it.`);
  const texts = content.replace(/\n$/, '').split('\n');
  const [from, to] = [first ?? 1, last ?? texts.length];
  const name = first === undefined ? path : `${path}:${from}${to === from ? '' : `-${to}`}`;
  if (from < 1 || from > to || from > texts.length)
    throw new UserError(`There is no ${name}. Give lines from 1 to ${texts.length}, the lower first.`);

  const blamed = blame(checkout, path);
  const lines = texts.map((text, index) => {
    const number = index + 1;
    const { commit, committedAt = Infinity } = blamed.get(number) ?? {};
    return { number, text, key: squeeze(text), asked: number >= from && number <= to, commit, committedAt };
  });
  const formerPaths = [...new Set(blamed.values().map((line) => line.path))];
  return {
    name,
    files: [{ path, formerPaths, side: '+', lines: lines.filter(({ key }) => key) }],
    commits: [],
    read(other): string | undefined {
      const full = join(root, other);
      return isInside(full, root) && isFile(full) ? readText(full) : undefined;
    },
  };
}
