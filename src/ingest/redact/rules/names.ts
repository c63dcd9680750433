// Which names of variables, fields, flags and headers promise a secret.

export interface SecretName {
  kind: string;
  /** The name is as common for other things, such as a parser's `token`: only a random value counts. */
  ambiguous: boolean;
}

export const NAME_KINDS = ['password', 'secret', 'token', 'API key', 'key', 'credential'];

const KEY_OWNERS =
  'api access private secret signing encryption master account license licence auth app client subscription service session shared aes sign';
const keyCues = KEY_OWNERS.split(' ').map((owner) => `${owner}key`);
export const NAME_CUES = [
  'pass',
  '_pwd',
  'pwd=',
  'secret',
  'token',
  'cred',
  'pepper',
  'sonar.login',
  '_hmac',
  'auth',
  '_key',
  '-key',
  '.key',
  ...keyCues,
];

/** On a name in snake case. The first that matches, and is not only about a secret, decides. */
const NAMES: [RegExp, SecretName][] = (
  [
    [
      /pass_?(?:word|wd|phrase|code)(?![a-z])|(?:require|db|smtp|mail|redis|mysql|pg|admin|user|ssh|auth|root|store|key|become|sudo|bind|proxy|ftp|wifi)_?(?:pass|pwd)(?![a-z])/,
      'password',
      false,
    ],
    [/api_?key(?![a-z])/, 'API key', false],
    [/secret(?:_?(?:access_?)?key)?(?![a-z])/, 'secret', false],
    [
      /(?:access|private|signing|encryption|master|account|licen[sc]e|auth|subscription)_?key(?![a-z])/,
      'key',
      false,
    ],
    [
      /(?:auth|access|api|refresh|bearer|session|bot|private|github|gh|npm|deploy|admin)_?token(?![a-z])/,
      'token',
      false,
    ],
    [/(?<![a-z])(?:aes|des|sm4|hmac|jwt|sign|crypto?|cipher)_?key$/, 'key', false],
    [/token(?![a-z])/, 'token', true],
    [/(?<![a-z])(?:pass|pwd)$/, 'password', true],
    [/(?<![a-z])(?:pepper|hmac)$|^sonar_login$|_dsonar_login$/, 'secret', true],
    [/(?:^|role_|vault_)secret_id$/, 'secret', true],
    [/(?<![a-z])(?:credentials?|creds|auth(?:_ident)?)$/, 'credential', true],
    [
      /(?<!public|pub|cache|primary|foreign|sort|partition|idempotency|object|row|s3|gpg|publishable)_key$/,
      'key',
      true,
    ],
  ] as const
).map(([pattern, kind, ambiguous]) => [pattern, { kind, ambiguous }]);

/** After the telling word, these make the name about the secret: `token_count`, `PASSWORD_FILE`. */
const ABOUT =
  /_(?:file(?:name)?|path|dir|url|uri|endpoint|host|port|name|id|arn|ref|type|kind|count|len|length|size|limit|budget|usage|max|min|ttl|age|expir\w*|lifetime|timeout|at|time|env|var|field|header|param|prefix|suffix|label|hint|prompt|message|msg|error|text|title|placeholder|policy|pattern|regexp?|re|format|mode|method|source|provider|helper|command|cmd|required|enabled|index|pos|start|end|class|version|algorithm|encoding|scopes?|stdin|reset|input|selector|description|store|storage|manager|list|address|hashers?|validators?)(?![a-z])/;
/** Before it, these make it something else. */
const OTHER =
  /(?:^|_)(?:is|has|use|show|max|min|num|(?:next|page|continuation|cancel|cancellation|sync)(?=_token))_/;

/** A test runner's `PASS: name`. */
export const isVerdict = (name: string, operator: string): boolean =>
  name === 'PASS' && !/[="']/.test(operator);

export function secretNameOf(name: string): SecretName | undefined {
  const snake = name
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[-. ]/g, '_')
    .toLowerCase();
  for (const [pattern, secretName] of NAMES) {
    const match = pattern.exec(snake);
    if (!match) continue;
    const end = match.index + match[0].length;
    if (ABOUT.test(snake.slice(end)) || OTHER.test(snake.slice(0, end))) continue;
    // A constant such as DB_PASS or SLACK_TOKEN, or a flag, is seldom anything else.
    const isConstant = name === name.toUpperCase() && /token|_pass|_pwd/.test(match[0] + snake.slice(-5));
    return isConstant || name === '--token' ? { ...secretName, ambiguous: false } : secretName;
  }
  return undefined;
}
