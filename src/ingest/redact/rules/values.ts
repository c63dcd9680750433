// Tells a literal secret from the placeholders, references and code that stand in the same places.

export const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Values of options, types and stock variable names. */
const KEYWORDS = wordSet(`true false null nil none undefined yes no on off nan void never any unknown string
  str text number int integer bool boolean object bytes buffer function async await new this self typeof
  required optional include omit same-origin inherit auto enabled disabled empty unset hidden missing set
  present invalid valid expired read write value val data input arg args options opts config env result
  bearer basic todo tbd n/a redacted masked filtered removed uint8array varchar prompt ask`);

/** Passwords that are also everyday words in a session: masked where assigned, and nowhere else. */
const EVERYDAY = wordSet(`postgres postgresql mysql mariadb mongodb rabbitmq elastic elasticsearch oracle
  sqlserver cassandra clickhouse influxdb keycloak grafana airflow jenkins wordpress minioadmin docker ubuntu
  debian vagrant django laravel symfony spring github gitlab google android python administrator manager
  system server client service database default example sample testing development production staging
  localhost public private secure security master welcome access internal developer application password
  secret neo4j base64 sha256 oauth2 123456 000000 123123 111111`);

/** What an interface calls a password. */
const TRANSLATED =
  /^(?:passwort|kennwort|contraseña|mot de passe|senha|palavra-passe|wachtwoord|lösenord|passord|adgangskode|salasana|hasło|heslo|jelszó|parola|şifre|пароль|密码|密碼|パスワード|비밀번호):?$/i;

const NAMES_A_SECRET = /pass(?:word|wd|phrase)|secret|token|api.?key|access.?key|private.?key|credential/i;

const REFERENCE = new RegExp(
  [
    /\$\{|\$\((?:[\w./-]*(?:[ <"']|$)|[A-Za-z_.]+\))|\{\{|#\{|<%|\[redacted: /,
    /^\\?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*|\d|env:\w+)(?:$|[/:.[-])/,
    /^%(?:\w+%|\(\w+\)s|[sdv](?:\W+%[sdv])*)$|\[\w+=\w+\]$|^\{(?:[\w.[\]'"]*\}|[A-Za-z_.[\]'"]*\d?)$|^<[\p{L}\s_./-]+\d?>?$|^\[[\p{L}\s_-]+\]?$|^__\w+__$/u,
    /^(?:~|\.\.?|\/[a-z.]+|\/Users)\/|^[A-Z]:\\|^[a-z]+:\/\/|^[au]rn:|^[\w./-]+\.(?:pem|key|json|txt|env|[jt]s)$/,
    /^(?:process\.env|import\.meta|os\.environ|env[.:(]|secrets\.|var\.)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);
const STAND_IN =
  /^(?:your|insert|enter|replace|paste|put[-_ ])[a-z_ -]*$|[-_ ]here$|placeholder|^change.?me$|^(?:dummy|fake|example|sample)[a-z_-]*$|x{5}|\*{3}|•|\.\.\.|…|EXAMPLE(?:KEY)?$|^x+$/i;

/** It may start like a path. */
const isBase64 = (value: string): boolean =>
  /^[A-Za-z\d+/]{40,}={0,2}$/.test(value) && changesIn(value.slice(0, 40)) >= 8;

export function isPlaceholder(value: string): boolean {
  return (
    value.length < 3 ||
    !/[\p{L}\p{N}]/u.test(value) ||
    KEYWORDS.has(value.toLowerCase()) ||
    TRANSLATED.test(value) ||
    (REFERENCE.test(value) && !isBase64(value)) ||
    (STAND_IN.test(value) && !looksRandom(value.replace(/^.*EXAMPLE.*$/, '')))
  );
}

/** Words that name a secret, such as `newPassword`, `GITHUB_TOKEN` or "Forgot your password?". */
export const namesASecret = (value: string): boolean =>
  NAMES_A_SECRET.test(value) && /^[\p{L}\s_$#.,:'?/()-]+\d?$/u.test(value);

/** Changes between letters and digits, or between cases, more often than a name in code does. */
export const looksRandom = (value: string): boolean =>
  value.length >= 8 && changesIn(value.slice(0, 64)) >= 3;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLower = (code: number): boolean => code >= 97 && code <= 122;

/** Between a letter and a digit, or to a capital that starts no word. */
function changesIn(start: string): number {
  const codeAt = (at: number): number => (at < start.length ? start.charCodeAt(at) : 0);
  let changes = 0;
  for (let at = 1; at < start.length; at++) {
    const before = codeAt(at - 1);
    const code = codeAt(at);
    if (isDigit(before)) changes += Number(isUpper(code) || isLower(code));
    else if (isDigit(code)) changes += Number(isUpper(before) || isLower(before));
    else if (isLower(before) && isUpper(code))
      changes += Number(!(isLower(codeAt(at + 1)) && isLower(codeAt(at + 2))));
  }
  return changes;
}

/** A file, a path, a member, a host, a version or a constant. */
const STRUCTURED =
  /\.[a-z]{1,5}$|^\w+(?:\.[A-Za-z_]\w*)+$|(?:^|\/)[a-z][a-z_.-]{2,}\/.*\/|\d\.\d+\.\d|^[A-Z\d]+(?:[_-][A-Z\d]+)+$|^\d{4}-\d\d-\d\dT/;

/** Random throughout; `looksRandom` needs only a part to be. Names in code have more vowels and fewer rare letters. */
function isJumbled(start: string): boolean {
  if (changesIn(start) >= Math.max(3, start.length / 7) || /^[\da-f]{32,}$/.test(start)) return true;
  const vowels = start.match(/[aeiou]/gi)?.length ?? 0;
  const rare = new Set(start.match(/[jqxz]/gi)).size;
  const isUnlikeWords = vowels * 4 < start.length || rare >= 4;
  return /^[A-Za-z\d+/=]{20,}$/.test(start) && /(?:[a-z][A-Z].*){3}/.test(start) && isUnlikeWords;
}

/** Mostly made of words that can be spoken, as `useOAuth2TokenV3` is. */
export function isWordy(value: string): boolean {
  const start = value.slice(0, 100).replace(/[^A-Za-z\d]/g, ' ');
  const words = (start.match(/[A-Z][a-z]{2,}|(?<![A-Za-z\d])[a-z]{3,}/g) ?? []).filter(
    (word) => /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word),
  );
  const letters = words.join('').length;
  return letters >= 4 * words.length && letters >= 0.6 * start.replaceAll(' ', '').length;
}

const isGenerated = (value: string): boolean =>
  isJumbled(value.slice(0, 64)) &&
  !STRUCTURED.test(value) &&
  !NAMES_A_SECRET.test(value) &&
  !isPlaceholder(value);

export const isGeneratedKey = (value: string): boolean =>
  /^[\w+/=.~-]{20,}$/.test(value) && isGenerated(value);

/** By a machine, or by a person who was asked for a capital, a digit and a sign. */
export const isGeneratedPassword = (value: string): boolean =>
  (/\d/.test(value) && /[G-Zg-z!@#$%^*]/.test(value) && isGenerated(value)) ||
  /^[A-Z][A-Za-z]+(?:\d+[!@#$%^*]+|[!@#$%^*]\d+)$/.test(value);

/** Where a password is expected: also a word with a number, as people choose them. */
export const isChosenPassword = (value: string): boolean =>
  isGeneratedPassword(value) ||
  (/^[A-Za-z][A-Za-z@$!_-]{3,40}\d{2,12}[A-Za-z]?[!@#$%^&*.]{0,3}$|^[A-Za-z]{1,3}\d{6,12}$|^[a-z]{6,20}\d$|^[A-Za-z]+(?:[@$!#]+[A-Za-z]*\d+[A-Za-z]*)+[!@#]*$/.test(
    value,
  ) &&
    !/^(?:sha|base|utf|u?int|float|argon|[bs]crypt|pbkdf|python)/i.test(value) &&
    !isPlaceholder(value));

export const isPlainWord = (value: string): boolean => /^[\p{L}_ .-]+$/u.test(value) && !looksRandom(value);

/** Starts or ends as ordinary words do, such as the "different" of a test's wrong password. */
const ORDINARY = /^(?:test|dev|wrong|correct$)|^[a-z]{3,8}(?:ed|ing|ent|ion|ly|ble|ive|al)$/i;

export const isEveryday = (value: string): boolean =>
  value.length < 6 || EVERYDAY.has(value.toLowerCase()) || (isPlainWord(value) && ORDINARY.test(value));
