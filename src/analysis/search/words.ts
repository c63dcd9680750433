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
/** For each character that has been met: its class, and above that its code in lower case. */
const traits = new Int32Array(0x10000);
const CLASS_BITS = 2;

function classify(code: number): number {
  const char = String.fromCharCode(code);
  if (/[\p{Cs}\p{Emoji_Presentation}]/u.test(char)) return SOLO;
  if (!/[\p{L}\p{N}\p{M}]/u.test(char) || /\p{Variation_Selector}/u.test(char)) return SEPARATOR;
  return UNSPACED.test(char) ? SOLO : LETTER;
}

function learn(code: number): number {
  const lower = String.fromCharCode(code).toLowerCase().charCodeAt(0);
  return (traits[code] = (lower << CLASS_BITS) | classify(code));
}

const traitsOf = (code: number): number => traits[code] || learn(code);
const classIn = (known: number): number => known & ((1 << CLASS_BITS) - 1);
const classOf = (code: number): number => classIn(traitsOf(code));

const codeAt = (text: string, at: number): number => (at >= 0 && at < text.length ? text.charCodeAt(at) : 0);

const isLetterAt = (text: string, at: number): boolean => classOf(codeAt(text, at)) === LETTER;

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

export const mixHash = (hash: number, code: number): number => (Math.imul(hash, 0x01000193) + code) | 0;

/**
 * Steps through the words of folded text, and puts each into lower case where it stands. Every indexed
 * character passes here, so it allocates nothing.
 */
export class WordCursor {
  start = 0;
  end = 0;
  hash = 0;
  solo = false;
  /** Whether a letter after its first was a capital. */
  mayHaveParts = false;
  readonly #codes: Uint16Array;

  constructor(codes: Uint16Array) {
    this.#codes = codes;
  }

  next(): boolean {
    const codes = this.#codes;
    const { length } = codes;
    let at = this.end;
    let known = 0;
    while (at < length && classIn((known = traitsOf(codes[at] as number))) === SEPARATOR) at++;
    if (at >= length) return false;

    this.start = at;
    this.solo = classIn(known) === SOLO;
    let hash = (codes[at++] = known >> CLASS_BITS);
    let changes = 0;
    if (!this.solo) {
      for (let code; at < length && classIn((known = traitsOf((code = codes[at] as number)))) === LETTER;) {
        changes |= code ^ (known >> CLASS_BITS);
        hash = mixHash(hash, (codes[at++] = known >> CLASS_BITS));
      }
    } else if (hash >= 0xd800 && hash < 0xdc00 && at < length) {
      hash = mixHash(hash, codes[at++] as number);
    }
    this.end = at;
    this.hash = hash;
    this.mayHaveParts = changes !== 0;
    return true;
  }
}

/** How the index spells a word. */
export const keyOfWord = (word: string): string =>
  word
    .slice(0, LONGEST_KEY)
    .replace(/[^]/g, (char) => String.fromCharCode(traitsOf(char.charCodeAt(0)) >> CLASS_BITS));

/** What makes `C++` and `F#` words of their own. */
export function languageSuffix(text: string, end: number): string {
  const sign = codeAt(text, end);
  if (sign === NUMBER_SIGN) return isPartEdge(text, end - 1) && !isLetterAt(text, end + 1) ? '#' : '';
  return sign === PLUS && codeAt(text, end + 1) === PLUS ? '++' : '';
}

const isCapital = (code: number): boolean => code >= 65 && code <= 90;
const isSmall = (code: number): boolean => code >= 97 && code <= 122;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Whether a part of an identifier starts here: `parseHTMLFile` has parse, HTML and File. */
function isHump(text: string, at: number): boolean {
  if (!isCapital(codeAt(text, at))) return false;
  const before = codeAt(text, at - 1);
  if (isCapital(before)) return isSmall(codeAt(text, at + 1)) && isSmall(codeAt(text, at + 2));
  return isSmall(before) || isDigit(before);
}

/** Where the part that begins at `start` ends, in the word that ends at `end`. */
export function endOfPart(text: string, start: number, end: number): number {
  let at = start + 1;
  while (at < end && !isHump(text, at)) at++;
  return at;
}

export const isWordEdge = (text: string, at: number): boolean =>
  !isLetterAt(text, at - 1) || !isLetterAt(text, at);

export const isPartEdge = (text: string, at: number): boolean => isWordEdge(text, at) || isHump(text, at);
