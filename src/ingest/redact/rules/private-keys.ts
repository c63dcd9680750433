// PEM, PGP, PuTTY and OpenVPN private keys, line by line, so that line numbers, diff signs and quotes around them stay.
import { type CuedRule, matchAt, type Span } from '../span.ts';

export const PRIVATE_KEY = 'private key';

const MARKER = /(?<=(-{4,5} ?(BEGIN|END) [A-Z0-9 ]{0,24}))PRIVATE KEY(?: BLOCK)? ?-{4,5}/y;
const END_MARKER = /(?<=(-{4,5} ?))END [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}/y;

/** No file's name, even with a colon after it. */
const FIRST_LINE = '(?:M[CHI]|b3Bl)[A-Za-z0-9+/]{56}';
/** What tools and languages put before a line: grep's file and line, a line number, signs and quotes. */
const LINE_START = String.raw`(?:(?!${FIRST_LINE})(?:[^\s:\\]{1,200}?[:-]\d{1,7}[:-]|[^\s:\\]{1,200}:(?! ))|[ \t]{0,9}\d{1,7}(?:[\t→:| ]|\\t))?(?:[ \t>#*"'\x60|+-]|// |\\{1,4}["t]){0,80}`;
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}`;
const LINE_END = String.raw`[ \t"'\x60,;+$\r]{0,8}(?:\\?\r?\n|\\{1,8}[rn]|&#(?:10|13|xA|xD);|<br ?/?>)`;
/** Always matches, so that it never backtracks over the lines it skipped. */
const NEXT_LINE = new RegExp(
  `(?:${LINE_END}|${LINE_START}(?:${HEADER})?${LINE_END}){0,8}${LINE_START}([A-Za-z0-9+/=]*)`,
  'y',
);
const NOTHING_MORE = new RegExp(String.raw`${LINE_END}|\s?-----|\s?(?:…|\.\.\.|\[)|\\*["'\x60]|$`, 'y');
const FULL_LINE = /(?<!\\)[A-Za-z0-9+/]{60}/g;

type Offsets = [start: number, end: number];

const isLong = (line: string): boolean => line.length >= 24 && /[A-Z]|^[\da-f]{32}$/.test(line);

function readBody(text: string, from: number): { lines: Offsets[]; endMarker?: Offsets; end: number } {
  const lines: Offsets[] = [];
  let previous = '';
  for (let end = from; ; end = NEXT_LINE.lastIndex) {
    const line = matchAt(NEXT_LINE, text, end)?.[1] ?? '';
    const start = NEXT_LINE.lastIndex - line.length;
    const marker = matchAt(END_MARKER, text, start);
    if (marker) {
      const endMarker: Offsets = [Math.max(end, start - marker[1]!.length), END_MARKER.lastIndex];
      return { lines, endMarker, end: endMarker[1] };
    }
    // A short line is the last one, a PGP checksum, or all that a cut has left.
    const mayBeShort = previous ? isLong(previous) || line.startsWith('=') : /^M[A-Z]\w{6}|^b3Bl/.test(line);
    const belongs = isLong(line) || (line && mayBeShort && matchAt(NOTHING_MORE, text, start + line.length));
    if (!belongs) return { lines, end };
    lines.push([start, start + line.length]);
    previous = line;
  }
}

function addKey(text: string, lines: Offsets[], markers: (Offsets | undefined)[], spans: Span[]): void {
  if (lines.length === 0) return;
  const value = lines.map(([start, end]) => text.slice(start, end)).join('');
  lines.forEach(([start, end], index) =>
    spans.push({ start, end, kind: PRIVATE_KEY, value, spreads: end - start >= 16, continued: index > 0 }),
  );
  for (const [start, end] of markers.filter((marker) => marker !== undefined))
    spans.push({ start, end, kind: PRIVATE_KEY, value, continued: true });
}

/** Longer than the largest key with a prefix on each line. */
const LOOK_BACK = 16_000;

/** A key whose start was cut off, as by `tail`: the full lines that lead up to its end marker. */
function findHeadless(text: string, markerStart: number, spans: Span[]): void {
  const previousMarker = text.lastIndexOf('PRIVATE KEY', markerStart);
  const offset = Math.max(0, markerStart - LOOK_BACK, previousMarker);
  const before = text.slice(offset, markerStart);
  for (let line = matchAt(FULL_LINE, before, 0); line;) {
    const { lines, endMarker, end } = readBody(text, offset + line.index);
    if (endMarker) return addKey(text, lines, [endMarker], spans);
    line = matchAt(FULL_LINE, before, Math.max(end - offset, line.index + line[0].length));
  }
}

const markedRule: CuedRule = {
  cues: ['private key'],
  kinds: [PRIVATE_KEY],
  find(text, at, spans) {
    const marker = matchAt(MARKER, text, at);
    if (!marker) return undefined;
    const range: Offsets = [at - marker[1]!.length, at + marker[0].length];
    if (marker[2] === 'END') {
      findHeadless(text, range[0], spans);
      return range[1];
    }
    const { lines, endMarker, end } = readBody(text, range[1]);
    addKey(text, lines, [range, endMarker], spans);
    return end;
  },
};

const HEADING = /Private-Lines: \d{1,3}|OpenVPN (?:Static key V1|tls-crypt-v2 \w{6} key)-----/y;

const headedRule: CuedRule = {
  cues: ['private-lines', 'openvpn '],
  kinds: [PRIVATE_KEY],
  find(text, at, spans) {
    if (!matchAt(HEADING, text, at) || text.endsWith('END ', at)) return undefined;
    const { lines, end } = readBody(text, HEADING.lastIndex);
    addKey(text, lines, [], spans);
    return end;
  },
};

export const PRIVATE_KEY_RULES = [markedRule, headedRule];
