// Every line of text in every sample log is kept, or is dropped by a rule in dropped.ts that says why.
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, it } from 'vitest';
import { AGENTS } from '../../../src/model/agents.ts';
import { readDocument } from '../../../src/ingest/readers/documents.ts';
import { discoverLogs, readGroup } from '../../../src/ingest/readers/index.ts';
import { isObject, parseJson } from '../../../src/ingest/readers/json.ts';
import { readLines } from '../../../src/ingest/readers/lines.ts';
import type { LogGroup } from '../../../src/ingest/readers/reader.ts';
import { hasSamples, SAMPLES } from '../../folders.ts';
import { DROPPED } from './dropped.ts';
import { stringsIn } from './facts.ts';

/** Readers move markup and white space about, so only letters and digits are compared. */
const lettersOf = (text: string) =>
  stripVTControlCharacters(text).replace(/<\/?[\w-]+( \w+="[^"\n]*")*>|[^\p{L}\p{N}<]+|</gu, '');

/** Each string with its path, in which an object's `type` follows its key: `:user.message.content:text.text`. */
function* textsIn(value: unknown, path: string): Generator<[path: string, text: string]> {
  if (typeof value === 'string') {
    const decoded = /^[[{]/.test(value) ? parseJson(value) : undefined;
    if (decoded) yield* textsIn(decoded, path);
    else yield [path, value];
  } else if (Array.isArray(value)) for (const item of value) yield* textsIn(item, path);
  else if (isObject(value)) {
    const kind = [
      value.type,
      value.subtype,
      value.role,
      (value.source as any)?.plugin ?? (value.source as any)?.kind,
    ];
    const here = [path, ...kind.filter((part) => typeof part === 'string')].join(':');
    for (const [key, item] of Object.entries(value)) yield* textsIn(item, `${here}.${key}`);
  }
}

function lostFrom(group: LogGroup): string[] {
  const { sessions } = readGroup(group);
  // A log with no turn is reported, and not stored.
  if (sessions.length === 0) return [];
  const kept = stringsIn(sessions).map(lettersOf).join('');
  const lost: string[] = [];
  for (const file of group.files) {
    const document = file.path.endsWith('.json') && readDocument(file, () => {});
    const records = document
      ? [document]
      : [...readLines(file)].flatMap((line) => ('record' in line ? [line.record] : []));
    const rules = DROPPED[group.agent]!.filter(({ log }) => log?.(records) ?? true);
    for (const [path, whole] of textsIn(records, '')) {
      const here = rules.filter(({ at }) => at.test(path));
      if (here.some(({ text }) => !text)) continue;
      // Ids, hashes and names are not text.
      if (!/\S\s+\S|[^\0-\x7f]/.test(whole)) continue;
      const wanted = here.reduce((rest, { text }) => rest.replace(text!, '\n'), whole);
      const missing = wanted.split('\n').find((part) => !kept.includes(lettersOf(part)));
      if (missing) lost.push(`${path}: ${missing.slice(0, 100)}`);
    }
  }
  return lost;
}

describe.skipIf(!hasSamples)('all text in the samples', () => {
  it.each(AGENTS)(
    'of %s is kept, or dropped on purpose',
    (agent) => {
      const groups = discoverLogs([SAMPLES], new Map(), () => {}).filter((group) => group.agent === agent);
      expect(groups).not.toEqual([]);
      expect([...new Set(groups.flatMap(lostFrom))].sort()).toEqual([]);
    },
    60_000,
  );
});
