// Credentials whose sign is shorter than a cue, such as the `@` of a URL or a Chinese word.
import { type Finder, matchAt, secretSpan } from '../span.ts';
import { type Check, isNoSamplePassword, isNoWord } from './cued.ts';
import { isChosenPassword, isPlaceholder, looksRandom } from './values.ts';

const CHINESE_IS =
  '(?:（[^（）\n]{1,20}）)?(?:(?:[是为用]|[改换设][成为]|[设重]置[成为])[:：]?|[:：=]) ?[`"\'“]?';

/** Each `pattern` is global, and its one group is the secret. */
export const SIGNED_RULES: { kind: string; sign: string; pattern: RegExp; check: Check }[] = [
  {
    kind: 'password',
    sign: '@',
    pattern: /:\/\/[^\s:/?#"'<>\\[\]]{0,100}:(?!\d{1,5}[/?#])([^\s/"'<>\\`]{1,200})@(?=[\w[$%{/<-])/dg,
    check: isNoSamplePassword,
  },
  // A password with a slash in it, which a URL should have escaped.
  {
    kind: 'password',
    sign: '@',
    pattern: /:\/\/[\w.-]{1,100}:(?!\d{1,5}[/?#]|[$%{])([^\s@"'<>\\`]{8,100})@(?=[\w[-])/dg,
    check: (value) => value.includes('/') && looksRandom(value),
  },
  {
    kind: 'token',
    sign: '@',
    pattern: /:\/\/([\w-]{20,200}={0,2})(?::x-oauth-basic|:)?@/dg,
    check: looksRandom,
  },
  {
    kind: 'password',
    sign: '密码',
    pattern: /密码 ?[`"'“]?([!#-&*-9?-Z^_a-z]{8,200})/dg,
    check: isChosenPassword,
  },
  ...['密码', '口令'].map((sign) => ({
    kind: 'password',
    sign,
    pattern: new RegExp(`${sign}${CHINESE_IS}([!#-&(-_a-~]{4,200})`, 'dg'),
    check: isNoWord,
  })),
  // A mail server's code, which is letters alone.
  {
    kind: 'password',
    sign: '授权码',
    pattern: new RegExp(`授权码${CHINESE_IS}([A-Za-z\\d]{16,64})`, 'dg'),
    check: (value) => !/^[a-z]+(?:[A-Z][a-z]{2,})+$/.test(value),
  },
  ...['钥', '令牌'].map((sign) => ({
    kind: 'secret',
    sign,
    pattern: new RegExp(`(?<!公)${sign}${CHINESE_IS}([\\w+/=.-]{12,200})`, 'dg'),
    check: looksRandom,
  })),
  {
    kind: 'Azure client secret',
    sign: 'Q~',
    pattern: /([\w~.-]{3}\dQ~[\w~.-]{31,34})/dg,
    check: looksRandom,
  },
];

const RULES_BY_SIGN = [...Map.groupBy(SIGNED_RULES, ({ sign }) => sign)].map(([sign, rules]) => ({
  sign,
  rules,
}));

/** Rules out most texts with an `@` in one pass. */
const LOGIN_IN_URL = /:\/\/[^\s@]{1,320}@/;

export const findSigned: Finder = (text, spans) => {
  for (const { sign, rules } of RULES_BY_SIGN) {
    if (!text.includes(sign) || (sign === '@' && !LOGIN_IN_URL.test(text))) continue;
    for (const { kind, pattern, check } of rules)
      for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
        const value = match[1]!;
        if (!isPlaceholder(value) && check(value)) spans.push(secretSpan(kind, match.indices![1]![0], value));
      }
  }
};
