// What counts as a word. The index and the query both come through here, so they cannot disagree.

/** Shorter words match whole words only. */
export const SHORTEST_PREFIX = 3;
/** The index holds only the start of a longer word. */
export const LONGEST_KEY = 48;

const NUMBER_SIGN = 35;
const PLUS = 43;

const SEPARATOR = 1;
const LETTER = 2;
/** A character of a script that leaves no spaces between its words, or an emoji: a word by itself. */
const SOLO = 3;

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/u;
const classes = new Uint8Array(0x10000);

function classify(code: number): number {
  const char = String.fromCharCode(code);
  if (/[\p{Cs}\p{Emoji_Presentation}]/u.test(char)) return SOLO;
  if (!/[\p{L}\p{N}\p{M}]/u.test(char) || /\p{Variation_Selector}/u.test(char)) return SEPARATOR;
  return UNSPACED.test(char) ? SOLO : LETTER;
}

const classOf = (code: number): number => classes[code] || (classes[code] = classify(code));

const isLetterAt = (text: string, at: number): boolean =>
  at >= 0 && at < text.length && classOf(text.charCodeAt(at)) === LETTER;

const foldedChars = new Map<string, string>();

function foldChar(char: string): string {
  let folded = foldedChars.get(char);
  if (folded === undefined) {
    const bare = char
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .toLowerCase()
      .replace('ς', 'σ')
      .replace(/[‘’]/, "'");
    foldedChars.set(char, (folded = bare.length === 1 ? bare : char));
  }
  return folded;
}

/** Without accents and width variants, and exactly as long. ASCII keeps its case, which parts identifiers. */
export const fold = (text: string): string => text.replace(/[\u00c0-\u2019\uff00-\uffef]/g, foldChar);

/** Half-width katakana writes a voiced sound as two characters, which folding must leave as two. */
export const joinKana = (folded: string): string =>
  folded.replace(/[\u30a6-\u30f2][\u3099\u309a]/g, (pair) => pair.normalize());

export const mixHash = (hash: number, code: number): number => (Math.imul(hash, 131) + (code | 32)) | 0;

/** Steps through the words of folded text. Every indexed character passes here, so it allocates nothing. */
export class WordCursor {
  start = 0;
  end = 0;
  /** Ignores case. */
  hash = 0;
  solo = false;
  readonly #codes: Uint16Array;

  constructor(codes: Uint16Array) {
    this.#codes = codes;
  }

  /** The character after the word, or 0. */
  get #following(): number {
    return this.end < this.#codes.length ? (this.#codes[this.end] as number) : 0;
  }

  get soloFollows(): boolean {
    return classOf(this.#following) === SOLO;
  }

  /** Whether it may have a `languageSuffix`. */
  get signFollows(): boolean {
    return this.#following === NUMBER_SIGN || this.#following === PLUS;
  }

  next(): boolean {
    const codes = this.#codes;
    const { length } = codes;
    let at = this.end;
    let code = 0;
    while (at < length && classOf((code = codes[at] as number)) === SEPARATOR) at++;
    if (at >= length) return false;
    this.start = at++;
    this.solo = classOf(code) === SOLO;
    let hash = mixHash(0, code);
    if (!this.solo) {
      for (; at < length && classOf((code = codes[at] as number)) === LETTER; at++)
        hash = mixHash(hash, code);
    } else if (code >= 0xd800 && code < 0xdc00 && at < length) {
      hash = mixHash(hash, codes[at++] as number);
    }
    this.end = at;
    this.hash = hash;
    return true;
  }
}

/** How the index spells a word. */
export const keyOfWord = (word: string): string => word.slice(0, LONGEST_KEY).toLowerCase();

/** What makes `C++` and `F#` words of their own. */
export function languageSuffix(text: string, end: number): string {
  const sign = end < text.length ? text.charCodeAt(end) : 0;
  if (sign === NUMBER_SIGN) return isLetterAt(text, end + 1) ? '' : '#';
  return sign === PLUS && text[end + 1] === '+' ? '++' : '';
}

const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const HUMP_HERE = new RegExp(HUMP, 'y');

/** A word that is longer than a key is likelier to be data than an identifier, and is left whole. */
const HUMPS = new RegExp(`(?<!\\S)\\S{${LONGEST_KEY + 1},}|${HUMP.source}`, 'g');

/** Puts `separator` between the parts of each identifier: `parseHTMLFile` has parse, HTML and File. */
export const withPartsApart = (words: string, separator: string): string =>
  words.replace(HUMPS, (whole) => whole || separator);

/** The keys of an identifier's parts. A plain word has none. */
export function partsOf(word: string): string[] {
  const parts = withPartsApart(word, ' ').split(' ');
  return parts.length > 1 ? parts.map(keyOfWord) : [];
}

export const isWordEdge = (text: string, at: number): boolean =>
  !isLetterAt(text, at - 1) || !isLetterAt(text, at);

export function isPartEdge(text: string, at: number): boolean {
  HUMP_HERE.lastIndex = at;
  return isWordEdge(text, at) || HUMP_HERE.test(text);
}
