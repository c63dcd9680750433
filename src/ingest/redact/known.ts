// Values recognised once, found again where nothing around them gives them away.
import { cueSieve } from './cues.ts';
import { isChosenPassword, isEveryday, isPlainWord } from './rules/values.ts';
import { ESCAPE, type Finder, matchAt, type Span } from './span.ts';

/** A value's spellings in URLs, JSON and base64. */
function spellingsOf(value: string): string[] {
  const decoded = value.replace(/%([2-7][\dA-F])/gi, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
  const unescaped = value.replace(/\\(["'\\/])/g, '$1');
  return [
    value,
    decoded,
    unescaped,
    encodeURIComponent(value.toWellFormed()),
    JSON.stringify(value).slice(1, -1),
    ...base64SpellingsOf(value),
  ];
}

/** A session that shows a secret in base64 often decodes it next, and the other way round. */
function base64SpellingsOf(value: string): string[] {
  const decoded = /^[A-Za-z\d+/]{8,400}={0,2}$/.test(value)
    ? Buffer.from(value, 'base64').toString('latin1')
    : '';
  const encoded = value.length <= 300 ? Buffer.from(value).toString('base64') : '';
  return /^[!-~]+$/.test(decoded) && isChosenPassword(decoded) ? [encoded, decoded] : [encoded];
}

const SHORTEST = 6;
/** From this length, a value is no part of some other word by chance. */
const UNMISTAKABLE = 12;
/** So much of a value is a leak whatever follows. Taking it also bounds the work at each place. */
const ENOUGH = 64;
/** Longer values are compared by this much, and then followed to their end. */
const PROBE = 256;

const START = new RegExp(`(?<![A-Za-z0-9])|(?<=${ESCAPE}|\\s-[a-zA-Z])`, 'y');
const END = /(?![A-Za-z0-9])/y;
const CUT = /…|\.\.\.|\*\*\*|\s{0,2}$/y;

function commonLength(value: string, text: string, at: number): number {
  let length = 0;
  while (length < value.length && value.charCodeAt(length) === text.charCodeAt(at + length)) length++;
  return length;
}

/** The index of the first value that sorts after `probe`. */
function indexAfter(sorted: string[], probe: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! <= probe) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class KnownValues {
  readonly #origins = new Map<string, Span>();
  readonly #lengths = new Set<number>();
  readonly #everyday: string;

  /** A password that is a word of `everyday`, such as the project's name, is not masked elsewhere. */
  constructor(everyday: string) {
    this.#everyday = everyday.toLowerCase();
  }

  get size(): number {
    return this.#origins.size;
  }

  learn(text: string, origin: Span): void {
    if (this.#origins.has(text) || isEveryday(text)) return;
    if (isPlainWord(text) && this.#everyday.includes(text.toLowerCase())) return;
    for (const spelling of spellingsOf(text)) {
      if (spelling.length < SHORTEST || this.#origins.has(spelling)) continue;
      this.#origins.set(spelling, origin);
      this.#lengths.add(spelling.length);
    }
  }

  /** For the values known by now. */
  finder(): Finder {
    const sorted = [...this.#origins.keys()].sort();
    const scan = cueSieve(sorted);
    return (text, spans) => {
      let resumeAt = 0;
      scan(text, (at) => {
        const span = at >= resumeAt && this.#spanAt(sorted, text, at);
        if (!span) return;
        spans.push(span);
        resumeAt = span.end;
      });
    };
  }

  #spanAt(sorted: string[], text: string, at: number): Span | undefined {
    const index = indexAfter(sorted, text.slice(at, at + PROBE));
    const [before = '', after = ''] = [sorted[index - 1], sorted[index]];
    const nearest = commonLength(before, text, at) >= commonLength(after, text, at) ? before : after;
    const shared = commonLength(nearest, text, at);
    if (shared < SHORTEST) return undefined;
    const spanOf = (known: string, length: number): Span => {
      const { kind, value } = this.#origins.get(known)!;
      return { start: at, end: at + length, kind, value };
    };

    if (shared >= ENOUGH) return spanOf(nearest, shared);
    const start = nearest.slice(0, shared);
    if (shared < nearest.length) {
      const saysEnough = !/[-_]$/.test(start) && (shared >= UNMISTAKABLE || !/^[A-Z]?[a-z_-]+$/.test(start));
      if (saysEnough && matchAt(CUT, text, at + shared)) return spanOf(nearest, shared);
    }
    for (let length = shared; length >= SHORTEST; length--) {
      if (!this.#lengths.has(length)) continue;
      const value = start.slice(0, length);
      if (!this.#origins.has(value)) continue;
      const isUnmistakable = length >= UNMISTAKABLE && !isPlainWord(value);
      if (isUnmistakable || (matchAt(START, text, at) && matchAt(END, text, at + length)))
        return spanOf(value, length);
    }
    return undefined;
  }
}
