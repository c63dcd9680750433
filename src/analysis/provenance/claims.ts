// Which call wrote each line of a file.
import type { Act } from '../journal/acts.ts';
import { append } from '../journal/work.ts';
import { DISTINCTIVE, isDistinctive, isImport, weightOf } from './code-text.ts';
import { type Pairing, runFinder } from './runs.ts';
import type { CodeFile, CodeLine } from './subject.ts';
import { piecesOf, sideOf, type SignedLine, type Writing } from './writings.ts';

export interface Claim {
  line: CodeLine;
  writing: Writing;
  likeness: 'same' | 'reformatted' | 'surrounded' | 'part' | 'removed';
  /** Where the call wrote it: in this file, under an earlier name, or in another file, which has lost it. */
  origin: 'here' | 'renamed' | 'moved';
}

/** A file's squeezed text, or undefined if there is no such file. */
export type SqueezedFiles = (path: string) => string | undefined;

export const timeOf = ({ call, turn, session }: Act): number =>
  call.startedAt ?? call.endedAt ?? turn.startedAt ?? session.startedAt ?? 0;

function originOf({ path, formerPaths }: CodeFile, written: string, files: SqueezedFiles): Claim['origin'] {
  if (written === path) return 'here';
  if (formerPaths.includes(written)) return 'renamed';
  // A log may name files from a subfolder, or from another checkout.
  const isSuffix = path.endsWith(`/${written}`) || written.endsWith(`/${path}`);
  return isSuffix && files(written) === undefined ? 'here' : 'moved';
}

const textOf = (lines: { text: string }[]): string => lines.map(({ text }) => text.trim()).join('\n');

interface Place extends Pairing {
  /** Of the run around it. */
  weight: number;
}

/** A written line lies in one place: the one with most of its neighbours, or else the oldest. Copies are not it. */
function bestOf(places: Place[], code: CodeLine[]): Place[] {
  const since = ({ code: [at] }: Place): number => code[at]?.committedAt ?? 0;
  const order = (a: Place, b: Place): number => b.weight - a.weight || since(a) - since(b) || 0;
  const [best, rival] = places.sort(order);
  return best && !(rival && order(best, rival) === 0) ? [best] : [];
}

function placesOf(runs: Pairing[][], code: CodeLine[], isElsewhere: boolean): Place[] {
  const places = new Map<number, Place[]>();
  for (const run of runs) {
    const lines = run.flatMap((pairing) => code.slice(...pairing.code));
    const telling = weightOf(textOf(isElsewhere ? lines.filter(({ text }) => !isImport(text)) : lines));
    const isProof = isElsewhere
      ? telling >= DISTINCTIVE.acrossFiles
      : telling >= DISTINCTIVE.inFile || lines.length === code.length;
    const weight = lines.reduce((sum, { key }) => sum + key.length, 0);
    if (isProof) for (const pairing of run) append(places, pairing.written[0], { ...pairing, weight });
  }
  return [...places.values()].flatMap((rivals) => bestOf(rivals, code));
}

/** Gives what one writing can claim of the lines that are asked about. `own` holds the lines that were new with it. */
export function claimFinder(
  file: CodeFile,
  files: SqueezedFiles,
): (writing: Writing, own: Set<SignedLine>) => Claim[] {
  const { side, lines: code } = file;
  const runsWith = runFinder(code.map(({ key }) => key));
  return (writing, own) => {
    const written = sideOf(writing.lines, side);
    const runs = runsWith(written.map(({ key }) => key));
    const pieces = side === '+' ? piecesOf(writing).filter((piece) => own.has(piece)) : [];
    if (runs.length + pieces.length === 0) return [];
    const origin = originOf(file, writing.path, files);
    const isMoved = origin === 'moved';
    if (isMoved && side === '-') return [];

    const claims = placesOf(runs, code, isMoved).flatMap((place): Claim[] => {
      const [theirs, lines] = [written.slice(...place.written), code.slice(...place.code)];
      if (!theirs.some((line) => (side === '+' ? own.has(line) : line.sign === '-'))) return [];
      if (!lines.some(({ asked }) => asked)) return [];
      const key = lines.map((line) => line.key).join('');
      if (isMoved && isDistinctive(textOf(lines)) && files(writing.path)?.includes(key)) return [];
      const likeness = side === '-' ? 'removed' : likenessOf(textOf(theirs), textOf(lines));
      return lines.map((line) => ({ line, writing, likeness, origin }));
    });
    const holders = (isMoved ? [] : pieces).flatMap((piece): Claim[] => {
      const [line, other] = code.filter(({ key }) => key.includes(piece.key));
      return line && !other && line.key !== piece.key ? [{ line, writing, likeness: 'part', origin }] : [];
    });
    // In another file, common lines count only beside lines that left the first.
    if (isMoved && claims.every(({ likeness }) => likeness === 'surrounded') && files(writing.path))
      return [];
    return [...claims, ...holders].filter(({ line }) => line.asked);
  };
}

function likenessOf(written: string, code: string): Claim['likeness'] {
  if (!isDistinctive(code)) return 'surrounded';
  return written === code ? 'same' : 'reformatted';
}

/** Commits are dated to the second, and machines' clocks differ. */
const CLOCK_SLACK_MS = 60_000;

const isLate = ({ line, writing }: Claim): boolean => timeOf(writing.act) > line.committedAt + CLOCK_SLACK_MS;

/** Lower is better, and each figure counts before the next. */
function doubtsOf(claim: Claim): number[] {
  const { act, mayRepeat } = claim.writing;
  const doubts = [isLate(claim), act.turn.abandoned, mayRepeat, claim.origin === 'moved'];
  // The last call to add a line put it there, but of those that may only repeat it, the first did.
  return [...doubts.map((doubt) => Number(doubt ?? false)), mayRepeat ? timeOf(act) : -timeOf(act)];
}

/** One claim for each line. `claims` are in the order of their calls, where times do not tell. */
export function settle(claims: Claim[]): Claim[] {
  const best = new Map<CodeLine, Claim>();
  for (const claim of claims) {
    // A commit's date can be set, so it yields to a diff that shows the line being added to this file.
    if (isLate(claim) && (claim.writing.mayRepeat || claim.origin === 'moved')) continue;
    const rival = best.get(claim.line);
    const theirs = rival ? doubtsOf(rival) : [];
    const difference = doubtsOf(claim)
      .map((doubt, index) => doubt - (theirs[index] ?? Infinity))
      .find((each) => each !== 0);
    if ((difference ?? -1) < 0) best.set(claim.line, claim);
  }
  return [...best.values()];
}
