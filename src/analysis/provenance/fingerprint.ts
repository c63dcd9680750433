// Hashes that tell which sessions are worth opening. They hold none of the text.
import type { SessionTree } from '../../model/session.ts';
import { hashName } from '../digest/names.ts';
import { actsOf } from '../journal/acts.ts';
import { baseName } from '../journal/shell/paths.ts';
import { append } from '../journal/work.ts';
import { isDistinctive, wordsOf } from './code-text.ts';
import type { CodeFile, CodeLine, Subject } from './subject.ts';
import { piecesOf, sideOf, vacatedBy, writingsOf } from './writings.ts';

export interface Fingerprint {
  /** Of all that a family wrote, removed, deleted and committed. */
  marks: Uint32Array;
  /** Of each piece that it may have put inside a line. */
  pieces: number[][];
}

const SHORT_HASH = 7;

const commitMark = (hash: string): number => hashName(`commit:${hash.slice(0, SHORT_HASH)}`);
const pathMark = (path: string): number => hashName(`path:${path}`);

/** Each word with the one before it: formatters leave words in their order. */
const marksOf = (lines: { text: string }[]): number[] =>
  lines
    .flatMap(({ text }) => wordsOf(text))
    .map((word, index, words) => hashName(`${words[index - 1] ?? ''} ${word}`));

/** Those that hold whatever comes before the lines. */
function innerMarksOf(lines: { text: string }[]): number[] {
  const marks = marksOf(lines);
  return marks.length > 1 ? marks.slice(1) : marks;
}

export function fingerprintOf(tree: SessionTree): Fingerprint {
  const { cwd } = tree.session;
  const acts = actsOf(tree);
  const writings = acts.flatMap((act) => writingsOf(act, cwd));
  const commits = acts
    .flatMap((act) => act.commits)
    .flatMap(({ hash = [], replaces = [] }) => replaces.concat(hash));
  const marks = new Set([
    ...writings.flatMap(({ lines }) => marksOf(sideOf(lines, '+'))),
    ...writings.flatMap(({ lines }) =>
      lines.some(({ sign }) => sign === '-') ? marksOf(sideOf(lines, '-')) : [],
    ),
    ...acts.flatMap((act) => vacatedBy(act, cwd)).map(pathMark),
    ...commits.map(commitMark),
  ]);
  return {
    marks: Uint32Array.from(marks),
    pieces: writings.flatMap(piecesOf).map((piece) => innerMarksOf([piece])),
  };
}

/** How many lines a common line takes in, on either side, to become distinctive. */
const NEIGHBOURS = 4;

/** Stretches of the file, of which the writer of a line wrote at least one whole. */
function probesOf({ lines }: CodeFile): CodeLine[][] {
  const tells = (part: CodeLine[]): boolean => {
    const code = part.map(({ text }) => text).join('\n');
    return part.length === lines.length || (isDistinctive(code) && wordsOf(code).length > 1);
  };
  return lines.flatMap((line, index) => {
    if (!line.asked) return [];
    if (tells([line])) return [[line]];
    const reaches = Array.from({ length: NEIGHBOURS }, (_, reach) => reach + 1);
    return [
      reaches.map((reach) => lines.slice(Math.max(0, index - reach), index + 1)).find(tells),
      reaches.map((reach) => lines.slice(index, index + reach + 1)).find(tells),
      lines.length <= NEIGHBOURS ? lines : undefined,
    ].filter((part) => part !== undefined);
  });
}

/** For a family with no fingerprint: it had no hand in the subject unless it holds every word of one of these. */
export function telltalesOf({ files, commits }: Subject): string[][] {
  const names = new Set(files.flatMap(({ path, formerPaths }) => [path, ...formerPaths]).map(baseName));
  return [
    ...[...names, ...commits.map((hash) => hash.slice(0, SHORT_HASH))].map((word) => [word]),
    ...files
      .flatMap(probesOf)
      .map((lines) => lines.flatMap(({ text }) => wordsOf(text)).sort((a, b) => b.length - a.length)),
  ];
}

/** Whether a family may have had a hand in the subject. */
export function fingerprintTest({ files, commits }: Subject): (fingerprint: Fingerprint) => boolean {
  const probes = new Map<number | undefined, number[][]>();
  const others = [
    ...commits.map(commitMark),
    ...files.flatMap(({ vacated }) => (vacated ? pathMark(vacated) : [])),
  ];
  for (const probe of [...files.flatMap(probesOf).map(innerMarksOf), ...others.map((mark) => [mark])])
    append(probes, probe.at(-1), probe);
  const asked = new Set(files.flatMap(({ lines }) => marksOf(lines.filter((line) => line.asked))));
  return ({ marks, pieces }) => {
    let held: Set<number> | undefined;
    const isHeld = (mark: number): boolean => (held ??= new Set(marks)).has(mark);
    return (
      marks.some((mark) => probes.get(mark)?.some((probe) => probe.every(isHeld))) ||
      pieces.some((piece) => piece.every((mark) => asked.has(mark)))
    );
  };
}
