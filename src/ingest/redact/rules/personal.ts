// People's data: card numbers, IBANs, national ids and e-mail addresses.
import { type Finder, matchAt, secretSpan } from '../span.ts';
import { labelOf, leadOf, wordsOf } from './labels.ts';

const [CARD, IBAN, NATIONAL_ID] = ['card number', 'IBAN', 'national id'];
export const EMAIL = 'e-mail address';
export const PERSONAL_KINDS = [CARD, IBAN, NATIONAL_ID, EMAIL];

const sumOf = (digits: string, weigh: (digit: number, index: number) => number): number =>
  [...digits].reduce((sum, digit, index) => sum + weigh(Number(digit), index), 0);

const ISSUED = /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14,17})$/;
const isCard = (number: string): boolean =>
  ISSUED.test(number) &&
  sumOf(number, (digit, index) => ((number.length - index) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0))) %
    10 ===
    0;

const isIban = (iban: string): boolean =>
  BigInt((iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)))) %
    97n ===
  1n;

const isChineseId = (id: string): boolean =>
  '10X98765432'[sumOf(id.slice(0, 17), (digit, index) => digit * 2 ** (17 - index)) % 11] === id[17];

const isSpanishId = (id: string): boolean =>
  'TRWAGMYFPDXBNJZSQVHLCKE'[
    Number(id.slice(0, 8).replace(/[XYZ]/, (letter) => String('XYZ'.indexOf(letter)))) % 23
  ] === id[8];

const isBrazilianId = (id: string): boolean =>
  [9, 10].every(
    (end) =>
      ((sumOf(id.slice(0, end), (digit, index) => digit * (end + 1 - index)) * 10) % 11) % 10 ===
      Number(id[end]),
  );

const isFrenchId = (id: string): boolean => 97 - (Number(id.slice(0, 13)) % 97) === Number(id.slice(13));

const NAMES_NATIONAL_ID =
  /(?:(?<![a-z])(?:ssn|sin|bsn|cpf|dni|nino|pesel|aadhaa?r|personnummer)|social.?(?:security|insurance)|national.?(?:id|insurance)|passport|(?:tax|steuer).?id|身份证号?码?)(?:.?(?:number|no|nr))?(?: is)?[\s\\"'=:：#是为.]{1,6}$/i;

/** Each check is given the number without separators. */
const NUMBERS = (
  [
    // A word or a number after a spaced IBAN may look like its last group, so the longest is not always right.
    ...[7, 6, 5, 4, 3, 2].map(
      (groups) =>
        [
          IBAN,
          String.raw`[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){${groups}}(?: ?[A-Z\d]{1,3})?`,
          (iban: string) => iban.length >= 15 && isIban(iban),
        ] as const,
    ),
    [CARD, String.raw`\d{14,19}|\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})`, isCard],
    [NATIONAL_ID, String.raw`[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dX]`, isChineseId],
    [NATIONAL_ID, String.raw`[\dXYZ]\d{7}-?[A-Z]`, isSpanishId],
    [NATIONAL_ID, String.raw`\d{3}\.\d{3}\.\d{3}-\d\d`, isBrazilianId],
    [NATIONAL_ID, String.raw`[12] ?\d\d ?[01]\d ?\d\d ?\d{3} ?\d{3} ?\d\d`, isFrenchId],
    // The United States' and Britain's have no checksum.
    [
      NATIONAL_ID,
      String.raw`(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}|[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D]`,
      () => true,
    ],
    [
      NATIONAL_ID,
      String.raw`[A-Z]{0,2}\d(?:[ .-]?\d){5,14}[A-Z]?`,
      (_: string, lead: string) => NAMES_NATIONAL_ID.test(lead),
    ],
  ] as const
).map(([kind, source, check]) => ({
  kind,
  check,
  pattern: new RegExp(`(?:${source})(?![\\w]|[.-]\\d)`, 'y'),
}));

/** With a lookahead, V8 skips ahead to the first two digits, which is faster. */
const SIX_DIGITS = /\d\d(?=(?:[ .-]?\d){4})/g;
const NUMBER_START = /(?<![\w./#-])[A-Z\d]|(?<=\\[nt]|(?:^|\n)-)[A-Z\d]/y;
const REST_OF_WORD = /[\w.-]*/y;
/** So far before its first six digits may an IBAN start. */
const LOOK_BACK = 12;

function numberAt(text: string, at: number): { kind: string; value: string } | undefined {
  for (const { kind, pattern, check } of NUMBERS) {
    const value = matchAt(pattern, text, at)?.[0];
    if (!value) continue;
    const lead = leadOf(text, at).slice(-40);
    if (!check(value.replace(/[ .-]/g, ''), lead)) continue;
    // One id in ten passes a card's checksum.
    const words = wordsOf(lead.split('\n').at(-1)!).slice(-2);
    const isId =
      kind === CARD && /^\d+$/.test(value) && !words.includes('card') && labelOf(words) === 'harmless';
    if (!isId) return { kind, value };
  }
  return undefined;
}

export const findNumbers: Finder = (text, spans) => {
  for (let from = 0, digits; (digits = matchAt(SIX_DIGITS, text, from));) {
    const { index } = digits;
    const first = Math.max(from, index - LOOK_BACK);
    from = index + matchAt(REST_OF_WORD, text, index)![0].length;
    for (let at = first; at <= index; at++) {
      const number = matchAt(NUMBER_START, text, at) && numberAt(text, at);
      if (!number) continue;
      spans.push(secretSpan(number.kind, at, number.value));
      from = Math.max(from, at + number.value.length);
      break;
    }
  }
};

const ADDRESS =
  /(?<=(\w[\w.%+-]{0,63}))@(?:[A-Za-z\d-]{1,63}\.){1,8}(?:[a-z]{2,24}|[A-Z]{2,4})(?![\w(-]|\.\w|:[\w/~])/y;
/** Git remotes, files such as `logo@2x.png`, packages, systemd's units and SSH's ciphers. */
const NO_ADDRESS =
  /^git@|@\dx\.\w+$|@v?\d+\.\d|@(?:openssh\.com|libssh\.org)$|\.(?:service|socket|timer|[cm]?[jt]sx?|json|patch|local|internal)$/;
const LOGIN = /(?::\/\/\S*|\b(?:ssh|scp|sftp) (?:-\S+ (?:\S+ )?)*)$/;
const AUTHOR = /\b(?:author|committer|commit|tagger|[a-z]+-by)(?:-mail)?:? [^<>\n]*<$|user\.email\W+$/i;

/** `isKept` is given the line up to the address. */
const emailFinder =
  (isKept: (line: string) => boolean): Finder =>
  (text, spans) => {
    for (let at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
      const match = matchAt(ADDRESS, text, at);
      if (!match) continue;
      const from = at - match[1]!.length;
      const start =
        from + (text[from - 1] === '\\' ? /^(?:u[\da-f]{4}|[nrt])?/.exec(match[1]!)![0].length : 0);
      const [end, value] = [ADDRESS.lastIndex, text.slice(start, ADDRESS.lastIndex)];
      if (!NO_ADDRESS.test(value) && !isKept(leadOf(text, start).split('\n').at(-1)!))
        spans.push({ start, end, kind: EMAIL, value });
    }
  };

export const findAllEmails = emailFinder(() => false);
export const findPrintedEmails = emailFinder((line) => AUTHOR.test(line) || LOGIN.test(line));
/** Whatever its format, git's history names only authors, except in the lines of a diff. */
export const findEmailsInHistory = emailFinder((line) => !/^[+-]|^ \S/.test(line) || AUTHOR.test(line));
