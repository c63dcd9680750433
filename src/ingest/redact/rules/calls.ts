// Secrets that only their place in a well-known call names.
import { type CuedRule, matchAt, secretSpan } from '../span.ts';
import { readArguments } from './arguments.ts';
import { isLabel } from './assignments.ts';
import { isGeneratedKey, isGeneratedPassword, isPlaceholder } from './values.ts';

/** The end of the function's name in lower case, what has to stand before that, and the argument from 0. */
const CALLS: [kind: string, names: string, owner: RegExp | undefined, position: number][] = [
  ['secret', 'sign verify encode decode', /(?:jwt|jws|jsonwebtoken)(?:\.|::)/, 1],
  ['secret', 'createhmac cipheriv hmacsha1 hmacsha256 hmacsha512', undefined, 1],
  ['secret', 'hash_hmac', undefined, 2],
  ['secret', 'hmac.new hmac256 hmac512 hmacshakeyfor cookieparser newcookiestore', undefined, 0],
  ['key', 'fernet secretkeyspec aes.new', undefined, 0],
  ['key', 'aes.encrypt aes.decrypt', undefined, 1],
  [
    'password',
    'hash hashsync hashpw compare comparesync checkpw',
    /(?:bcrypt(?:js)?|argon2|pwd_context)\./,
    0,
  ],
  ['password', 'password_hash hashpassword hash_password make_password hash::make', undefined, 0],
  ['password', 'passwordencoder.encode generatefrompassword', undefined, 0],
  ['password', 'auth', /(?:redis|cache|client)(?:\.|->)/, 0],
  ['password', 'auth= basicauth digestauth wifi.begin', undefined, 1],
  ['password', 'login', /(?:smtp|imap|ftp|server|mail)\w{0,9}\./, 1],
  ['password', 'sequelize mysqli_connect plainauth emailandpassword create_superuser minio', undefined, 2],
];

/** Not a path, nor the name of an algorithm. */
const isSecret = (value: string): boolean =>
  /^(?!\/[a-z/]+$|[HREP]S\d{3}$|pass$)\S{4,}$/.test(value) && !isPlaceholder(value) && !isLabel(value);

const PLACED_RULES = CALLS.map(([kind, names, owner, position]): CuedRule => {
  const opening = new RegExp(String.raw`(?<=${owner?.source ?? ''})[\w.:=]+\(`, 'iy');
  return {
    cues: names.split(' ').map((name) => `${name}(`),
    kinds: [kind],
    find(text, at, spans) {
      if (!matchAt(opening, text, at)) return undefined;
      const { literals, end } = readArguments(text, opening.lastIndex);
      const value = literals[position];
      if (value && isSecret(value.text)) spans.push(secretSpan(kind, value.start, value.text));
      return end;
    },
  };
});

const LOGIN_CALLS = 'credential credentials connect connection login auth authenticate __construct'.split(
  ' ',
);

/** In a call that logs in, a generated value is a secret in any place. */
const loginRule: CuedRule = {
  cues: LOGIN_CALLS.map((name) => `${name}(`),
  kinds: ['password'],
  find(text, at, spans) {
    const { literals, end } = readArguments(text, text.indexOf('(', at) + 1);
    for (const value of literals) {
      // Hosts, addresses and ids are given to these calls too.
      if (!value || !/^(?![\da-f]{8}-|[a-z\d]+-[a-z\d-]+$)[^\s:/.=]{8,}$/.test(value.text)) continue;
      if (isGeneratedPassword(value.text) || isGeneratedKey(value.text))
        spans.push({ ...secretSpan('password', value.start, value.text), guessed: true });
    }
    return end;
  },
};

export const CALL_RULES = [...PLACED_RULES, loginRule];
