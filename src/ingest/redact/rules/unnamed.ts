// In prompts and among credentials the default is reversed: a value that looks generated is a secret, unless its
// label or its shape shows that it is harmless.
import { type Finder, matchAt, secretSpan, type Span } from '../span.ts';
import { type LabelMeaning, labelOf, leadOf, wordsOf } from './labels.ts';
import { isChosenPassword, isGeneratedKey, isPlaceholder, isWordy, looksRandom } from './values.ts';

/** Public keys, colours, paths, digests, addresses, data and the ids whose prefix names their type. */
const HARMLESS_SHAPE =
  /^(?:AAAA[BCE]|#[\da-fA-F]{6,8}$|\/(?:var|usr|tmp|opt)\/|sha\d{1,3}-|0x[\da-fA-F]{1,40}$|bc1|age1|iVBOR|\/9j\/|01[\dA-HJKMNP-TV-Z]{24}$|c[lm][a-z\d]{23}$|[\da-f]{24}$|[A-Z]{2}[\da-f]{32}$|(?:pk_(?:live|test)|cus|sub|price|prod|pi|pm|ch|cs|in|evt|acct|req|msg|toolu|call|resp|run|asst|thread|file|org|proj|prj|team|dpl|user|usr|ord|txn|chatcmpl|i|ami|sg|vpc|vol|subnet)[_-])/;
/** In a prompt these are commits and ids, unless it says otherwise. */
const COMMIT_OR_UUID = /^(?:[\da-f]{40}|[\da-f]{7,19}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const LICENCE_OR_BASE32 = /^(?=.*\d)(?=.*[A-Z])(?:[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}|[A-Z2-7]{16,}=*)$/;
const FILE = /\.[a-z]{1,5}(?::\d+){0,2}$/;

function isKey(value: string): boolean {
  if (!/^[\w+/=.~-]{16,}$/.test(value) || FILE.test(value)) return false;
  if (LICENCE_OR_BASE32.test(value) || COMMIT_OR_UUID.test(value))
    return /[a-f]/i.test(value) || value.length > 19;
  // Names of pods, models and branches are short parts in one case.
  const hasRandomPart = value.split(/[^A-Za-z\d]/).some((part) => part.length >= 16 && looksRandom(part));
  const isMixed =
    /[a-z][A-Z]/.test(value) && (isGeneratedKey(value) || (looksRandom(value) && !/[/.]/.test(value)));
  return (hasRandomPart || isMixed) && !isWordy(value);
}

/** Meets the usual password rules of a sign-up form. Names in code have no such sign, or are made of words. */
const isStrongPassword = (value: string): boolean =>
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?!.*%[2-7][\dA-F])[\w!@#$%^&*+?~-]{10,64}$/.test(value) &&
  (/.[!#$%^&*]|@\d+$/.test(value) || (looksRandom(value) && !isWordy(value) && !/[-_].*[-_]/.test(value)));

/** Enough where a login is spoken of: a digit, and a sign or both cases. */
const isLikelyPassword = (value: string): boolean =>
  /^(?=.*[a-z])(?=.*\d)[^/.:=]{8,64}$/.test(value) &&
  (/[!#$^*]|@.*\d$/.test(value) ||
    (/[A-Z]/.test(value) && (/\d\d$/.test(value) || (looksRandom(value) && !isWordy(value)))));

/** Right after its name, or after a user's, a word with a number will do. */
const NAMES_PASSWORD = /(?:(?<![a-z])(?:pass\w*|pwd?)(?: is)?[\s:="'`]{1,4}|\w ?\/ |[=:][\w.@-]{1,60}:)$/i;

function kindOf(
  value: string,
  label: LabelMeaning | undefined,
  isProse: boolean,
  lead = '',
): string | undefined {
  if (label === 'harmless' || HARMLESS_SHAPE.test(value) || isPlaceholder(value)) return undefined;
  if (isProse && label !== 'secret' && COMMIT_OR_UUID.test(value)) return undefined;
  if (isKey(value)) return 'secret';
  if (isStrongPassword(value)) return 'password';
  if (isProse && !label) return undefined;
  const isNamed = label && (!isProse || NAMES_PASSWORD.test(lead.slice(-70)));
  // A command that was asked for a secret prints it alone.
  const isAlone = !isProse && lead === '';
  return isLikelyPassword(value) || ((isNamed || isAlone) && isChosenPassword(value))
    ? 'password'
    : undefined;
}

/** A URL, or a word without the name that it is given to. */
const CANDIDATE = /(:\/\/[!#-&*-;=?-Z^_a-z~]{1,8000})|[!#-&*+\--9?-Z^_a-z~]{7,8000}(?:={1,2}(?![\w"'$]))?/g;
const URL_PART = /(?<=[/=])[\w-]{16,}(?=$|[/?&#])/g;
const SECRET_URL = /hook|rpc|token|secret|invite|reset|magic/i;
/** A diff's sign or emphasis, and after the value: emphasis, the host of a login or the end of a sentence. */
const OPENING = /^(?:\*{1,2}|[+-])/;
const CLOSING = /(?:\*\*|(?<=^\*[^*]{1,100})\*)?(?:@[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){1,8})?[.?]{0,3}$/;
const MAY_BE_GENERATED = /\d|[a-z][A-Z][a-z]?[A-Z]/;
/** The word after a colour code is judged in the visible text. */
const IN_COLOUR_CODE = /(?<=(?:\x1b|\\u001b)\[[\d;]{0,20})\d{0,3}[mK]/y;
const ASSIGNED = / ?=/y;
const BETWEEN_ITEMS = /^[\s"'`,;*-]{0,20}(?:(?:and|or|\d{1,2}[.)]) [\s"'`]{0,3})?$/;
const NAME = /(?<=([\w.-]{1,80})["']?\s{0,20}[=:]\s{0,3}["'[]{0,2}(?:[\w.@-]{1,60}:)?)/y;
/** As in `.netrc`, which has no sign between a name and its value. */
const WORD_BEFORE = /(?<=([\w.-]{1,80})[ \t]{1,20}["']?)/y;
/** In words. */
const NEAR = 7;

function labelOfValue(lead: string, trail: string, isProse: boolean): LabelMeaning | undefined {
  const name = matchAt(NAME, lead, lead.length)?.[1];
  if (!isProse || /^[A-Z\d_]{3,}$/.test(name ?? '')) {
    const label = labelOf(wordsOf(name ?? matchAt(WORD_BEFORE, lead, lead.length)?.[1] ?? ''));
    // `DB_USER` holds a name, and `ROOT` a folder.
    return /(?:user(?:name)?|login|root)$/i.test(name ?? '') && !lead.endsWith(':') ? undefined : label;
  }
  if (/\buser(?:name)?:? $/i.test(lead)) return undefined;
  const sentence = lead.split(/[.?!] |\n\n/).at(-1)!;
  const before = wordsOf(sentence.replace(/\S{25,}/g, (long) => long.slice(-20))).slice(-NEAR);
  const after = wordsOf(/^[^\n,.;]*/.exec(trail)![0]).slice(0, 5);
  const labelAfter = /^(?:is|as)$/.test(after[0] ?? '') ? labelOf(after, true) : undefined;
  return labelOf(before, true) ?? labelAfter;
}

function findInUrl(url: string, at: number, spans: Span[]): void {
  for (const { 0: part, index } of url.matchAll(URL_PART))
    if (kindOf(part, undefined, true))
      spans.push({ ...secretSpan('secret', at + index, part), guessed: true });
}

const unnamedFinder =
  (isProse: boolean): Finder =>
  (text, spans) => {
    let last: { end: number; label: LabelMeaning | undefined } | undefined;
    for (const { 0: word, 1: url, index } of text.matchAll(CANDIDATE)) {
      if (!MAY_BE_GENERATED.test(word)) continue;
      if (url) {
        // Most links in a prompt lead to a document, whose id opens nothing by itself.
        if (!isProse || SECRET_URL.test(url) || /[A-Z]=[a-z]+$/.test(leadOf(text, index)))
          findInUrl(url, index, spans);
        continue;
      }
      if (matchAt(ASSIGNED, text, index + word.length) || matchAt(IN_COLOUR_CODE, text, index)) continue;
      const start = index + (OPENING.exec(word)?.[0].length ?? 0);
      const value = text.slice(start, index + word.search(CLOSING));
      const end = start + value.length;
      const lead = leadOf(text, start);
      // The later items of a list have the label of the first.
      const gap = last && start - last.end < 30 ? text.slice(last.end, start) : 'far';
      const isListed = BETWEEN_ITEMS.test(gap) && (isProse || gap[0] !== '\n');
      const label =
        (isListed ? last?.label : undefined) ?? labelOfValue(lead, text.slice(end, end + 60), isProse);
      last = isKey(value) ? { end, label } : undefined;
      const kind = kindOf(value, label, isProse, lead);
      if (kind) spans.push({ ...secretSpan(kind, start, value), guessed: true });
    }
  };

export const findInPrompt = unnamedFinder(true);
export const findAmongCredentials = unnamedFinder(false);
