// Generated values that follow a secret's name in any syntax: prose, tables, calls, markup, defaults.
// Such a place is weaker evidence than an assignment, so the value must look more like a secret.
import { MASK_START } from '../../../model/mask.ts';
import { type CuedRule, matchAt, secretSpan, type Span } from '../span.ts';
import { isVerdict, NAME_CUES, NAME_KINDS, type SecretName, secretNameOf } from './names.ts';
import { isChosenPassword, isGeneratedKey, isGeneratedPassword, namesASecret } from './values.ts';

const FILLER =
  'is|generated|or|default|(?:[pP]arameter)?[vV]alue|content|body|str|[sS]tring|Optional|Field|SecretStr|None|Type|SecureString';
const LINK = [
  String.raw`[ \t]{1,40}|\\{0,7}["'\x60]|\\+t|\*\*|<-|<<<|%3[AD]|--body|[|│,:=：是为([\]>?]|&str`,
  // A line goes on only after a sign that leaves it open.
  String.raw`\{?(?<=[=:>{([])(?:\r?\n|\\+n)(?:[ \t]{0,9}\d{1,7}[\t→]|[^\s:]{1,200}?[:-]\d{1,7}[:-](?=\s))?[+-]?`,
  String.raw`Buffer\.from\(|byte\(|new TextEncoder\(\)\.encode\(|process\.env\.\w{1,60}|for (?:\S{1,40} ){1,3}is `,
  String.raw`</?(?:key|string|td|code|value)>|<!\[CDATA\[|\)\.(?:fill|type|send_?[kK]eys|unwrap_or)\(|crypt\(|!==?|（[^（）\n]{1,20}）`,
  String.raw`(?:${FILLER})(?=[\s"'\\=([\]])|(?:for|FOR) \S{1,60}?(?:: | = )|\d:`,
].join('|');
const NAME_START = /(?<=(?:([A-Za-z]{1,20}) )?((?:(?<!\\)[\w.-]){0,60}))/y;
const VALUE = String.raw`(?=[\w+/.~!@#$%^*-]{0,30}[\d+]|[a-zA-Z]{20})[\w+/][\w+/.~!@#$%^*-]{7,8000}={0,2}(?![\w+/.~!@#$%^*=(:-])`;
/** The links are taken inside a lookahead, which is never backtracked into. */
const NAME_LINKS_VALUE = new RegExp(
  String.raw`([\w.-]{1,60})(?![\w.-])(?=((?:${LINK}){1,20}))\2(${VALUE})`,
  'y',
);

/** Names that as often stand for something harmless, and plurals. */
const WEAK_NAMES: [RegExp, string][] = [
  [/(?:^|_)(?:pw|psk|passwords)$/, 'password'],
  [/(?:^|_)(?:pat|tokens|jwt|bearer)$/, 'token'],
  [/(?:secrets|secretvalue|(?:^|_)(?:salt|totp|ak|sk|cookie|jsessionid|phpsessid))$/, 'secret'],
  [/api_?keys$/, 'API key'],
  [
    /(?<!(?:public|pub|host|cache|primary|idempotency|object|row|gpg|publishable|site)_?)key(?:_data|_material|_string|[s12])?$/,
    'key',
  ],
];

function meaningOf(name: string): (SecretName & { weak?: true }) | undefined {
  const known = secretNameOf(name);
  if (known && !(known.ambiguous && name.includes(' '))) return known;
  const snake = name.replace(/([a-z])([A-Z])|[-. ]/g, '$1_$2').toLowerCase();
  const kind = WEAK_NAMES.find(([pattern]) => pattern.test(snake))?.[1];
  return kind ? { kind, ambiguous: true, weak: true } : known;
}

/** The name around a cue, with the word before it where it is a bare "key", as in "API key". */
function nameAt(text: string, at: number, end: number): string {
  const [, word, head = ''] = matchAt(NAME_START, text, at) ?? [];
  const name = head + text.slice(at, end);
  return word && /^(?:keys?|token)$/i.test(name) ? `${word} ${name}` : name;
}

function isInMask(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 60), at);
  return before.lastIndexOf(MASK_START) > before.lastIndexOf(']');
}

function findNearby(text: string, at: number, spans: Span[]): number | undefined {
  const match = matchAt(NAME_LINKS_VALUE, text, at);
  if (!match) return undefined;
  const [, tail = '', links = '', run = ''] = match;
  const nameEnd = at + tail.length;
  const [start, value] = [nameEnd + links.length, run.replace(/\.$/, '')];
  const isKey = isGeneratedKey(value);
  const isPassword = isGeneratedPassword(value);
  if (!isKey && !isPassword && !isChosenPassword(value)) return nameEnd;
  // The rule for assignments has read this value already, and knows better where it ends.
  const last = spans.at(-1);
  if (last && !last.guessed && last.end > start && last.start <= start) return nameEnd;
  const written = nameAt(text, at, nameEnd);
  const name = meaningOf(written);
  if (!name || isInMask(text, at) || isVerdict(written, links)) return nameEnd;

  const isProse = /^[ ,([]+$/.test(links);
  const isQuoted = /["']$/.test(links) && /["'\\]/.test(text[start + value.length] ?? '');
  // A word with a number could be a variable, and so needs quotes, a label or a constant's name.
  const isLiteral = isQuoted || (/^: +$|^ {2,}$/.test(links) && /^(?:pass|pwd?|[A-Z_]+)$/.test(written));
  if (!isKey && !isPassword && !(isLiteral && !namesASecret(value))) return nameEnd;
  // Commits, digests and ids follow many a word.
  const mayBeId = /^[\da-f-]+$|[\da-fA-F]{40}|^[a-z]{2,8}[_-]|^sha\d/.test(value);
  const isSecret =
    name.kind === 'password'
      ? !(isProse && (name.ambiguous || /^[\da-f-]+$/.test(value)))
      : isKey
        ? !(
            mayBeId &&
            ((name.weak && !/_KEYS$|^key[12]$/.test(written)) || (isProse && name.kind !== 'API key'))
          )
        : name.kind === 'secret' && !name.ambiguous && isQuoted;
  if (isSecret) spans.push(secretSpan(name.kind, start, value));
  return nameEnd;
}

const WEAK_CUES =
  'pwd: _pw= _pw: psk= _psk _pat= _pat: _ak= _sk= salt totp jsessionid phpsessid keymaterial keystring keys= key1 key2 cookie= bearer jwt= jwt: jwt"'.split(
    ' ',
  );
const KEY_CUES = [...' =:："\'\\<`|('].map((next) => `key${next}`);

export const nearbyRule: CuedRule = {
  cues: [
    ...NAME_CUES.filter((cue) => !/.key$/.test(cue) || /^[_.-]/.test(cue)),
    ...KEY_CUES,
    ...WEAK_CUES,
    'pw =',
  ],
  kinds: NAME_KINDS,
  find: findNearby,
};
