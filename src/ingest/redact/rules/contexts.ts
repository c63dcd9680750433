// Credentials that their surroundings give away: headers, URLs, calls and sentences.
import { type CuedRule, matchAt, secretSpan } from '../span.ts';
import { captured, type Check, isNoSamplePassword, isNoWord, passwordAfter } from './cued.ts';
import {
  isChosenPassword,
  isEveryday,
  isGeneratedKey,
  isPlaceholder,
  looksRandom,
  namesASecret,
} from './values.ts';

const isGenerated: Check = (value) =>
  /^\S{6,}$/.test(value) && (looksRandom(value) || /^[A-Za-z]\S*\d[^\w\s]*$/.test(value));
const isLogin: Check = (value) => /^[ -~]+:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1'));

const COOKIE_HEADER = /(?:cookie\\*["']?\]?(?::| ?=|,) ?\\*["'`]?|(?<=--)cookie \\*["']?)(?=[\w.-]{1,80}=)/iy;
const COOKIE = / ?([\w.-]{1,80})=((?:\\*"[^\s;"\\]+\\*")|[^\s;"'`\\]*);?/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority)$/i;

/** Each cookie's value is masked by itself, and so is known when it turns up bare. */
const cookieRule: CuedRule = {
  cues: ['cookie'],
  kinds: ['cookie'],
  find(text, at, spans) {
    if (!matchAt(COOKIE_HEADER, text, at)) return undefined;
    let end = COOKIE_HEADER.lastIndex;
    for (let cookie; (cookie = matchAt(COOKIE, text, end));) {
      const [whole, name = '', value = ''] = cookie;
      const isSecret = /sess|sid|auth|token/i.test(name) ? value.length >= 6 : value.length >= 12;
      if (isSecret && !COOKIE_ATTRIBUTE.test(name) && !isPlaceholder(value) && isNoWord(value))
        spans.push(secretSpan('cookie', end + whole.indexOf('=') + 1, value));
      end += whole.length;
    }
    return end;
  },
};

export const CONTEXT_RULES: CuedRule[] = [
  captured(
    'Bearer token',
    ['bearer'],
    /bearer(?: {1,4}|%20)([\w.~+/=|:-]{7,8000}[\w=+/-])/i,
    (value) => isNoWord(value) && (looksRandom(value) || /\d{3}|^[^.]*\d$/.test(value)),
  ),
  captured('Basic credentials', ['basic '], /basic ([A-Za-z0-9+/]{6,2000}={0,2})/i, isLogin),
  captured(
    'Authorization header',
    ['authorization'],
    /authorization\\*["']?\]? ?[:=,] ?\\*["'`]?(?!bearer |basic )(?:[a-z][\w-]{2,20}[ =])?([\w.~+/=:-]{12,8000})/i,
    looksRandom,
  ),
  captured(
    'Authorization header',
    ['authorization'],
    /authorization: (?:bearer|token) ([\w.~+/=:-]{8,8000})(?=$|[\r\n"'\\])/i,
    (value) => !namesASecret(value) && !looksRandom(value),
  ),
  cookieRule,
  captured(
    'URL signature',
    ['&sig', '?sig', 'amz-signature', 'goog-signature'],
    /[?&a-z-]+=([\w%+/=-]{24,2000})/i,
    looksRandom,
  ),
  captured('API key', ['?key=', '&key=', 'appid='], /(?:.key|(?<=[?&])appid)=([\w-]{20,200})/, looksRandom),
  captured('API key', ['?code=', '&code='], /.code=([\w%/-]{40,200}={0,2})/, isGeneratedKey),
  captured('API key', ['alchemy.com/', 'infura.io/'], /[a-z.]+\/v\d\/([\w-]{20,200})/, isGeneratedKey),
  captured(
    'password hash',
    [
      '$2a$',
      '$2b$',
      '$2y$',
      '$argon2',
      '$apr1$',
      'pbkdf2_sha',
      ...[...':"\' '].flatMap((sign) => [`${sign}$6$`, `${sign}$y$`]),
    ],
    /[:"' ]?((?:\$\w{1,8}|pbkdf2_sha\d+)\${1,2}(?:[\w=,./+]{1,64}\${1,2}){1,3}[\w./+]{22,200}=?)/,
    (value) => looksRandom(value.slice(-22)),
  ),
  // Hooks whose address is all that a caller needs.
  captured(
    'URL signature',
    ['hooks.zapier.com', 'api.vercel.com', 'api.netlify.com', 'deploy_hooks/'],
    /(?:[a-z.]+\/(?:hooks\/catch\/\d+|v1\/integrations\/deploy\/\w+|build_hooks)|deploy_hooks)\/([\w-]{6,100})/,
    isNoWord,
  ),
  // Terraform's outputs, Azure's lists of keys and AWS's parameters.
  captured(
    'secret',
    ['sensitive', 'keyname', 'securestring'],
    /(?:sensitive\\*": ?true|keyName\\*":|SecureString\\*",)[^{}]{0,160}?"[vV]alue\\*": ?\\*"([^\s"\\]{6,2000})/,
    isNoWord,
  ),
  captured(
    'key',
    ['primarykey', 'primary_key'],
    /\w+\\*"? ?[:=] ?\\*"?([A-Za-z\d+/]{43,86}={1,2})/,
    isGeneratedKey,
  ),
  // The fields of an object whose keys are sorted the other way.
  captured(
    'secret',
    ['value"', 'value\\'],
    /value\\*": ?\\*"([^\s"\\]{6,2000})\\*",\s{0,40}\\*"(?:name|key)\\*": ?\\*"\w{0,60}(?:PASSWORD|SECRET|TOKEN|API_KEY)\\*"/,
    isNoWord,
  ),
  captured('token', ['sha256~'], /(sha256~[\w-]{43})/, looksRandom),
  captured('password', ['pwd={'], /pwd=\{([^\s}]{6,200})\}/i, isChosenPassword),
  passwordAfter(['password '], /(?<=(?:try|use|using|with|and|,) (?:the )?)password /i, isChosenPassword),
  passwordAfter(
    ['cred', 'login', 'log in', 'sign in', 'account'],
    /(?:cred(?:s|entials)|login|(?:log|sign) in|account)(?: (?:are|is|with|as|using):?|:) [`*]{0,2}[\w.@-]{1,60}[`*]{0,2}(?: ?\/ ?|:)/i,
    isChosenPassword,
  ),
  captured('password', ['@tcp(', '@unix('], /(?<=:([^\s:"'`]{1,200}))@(?:tcp|unix)\(/, isNoSamplePassword),
  // A cloud's key id, with its secret half beside it.
  captured(
    'secret',
    ['akia', 'asia', 'ltai', 'akid'],
    /(?:A[KS]IA|LTAI|AKID)[A-Za-z\d]{16,32}(?:[\s\\"',:|/]|\\[nt]|\b[sS][kK]\b|：){1,12}([A-Za-z\d+/]{30,40})(?![\w+/])/,
    isGeneratedKey,
  ),
  // Session cookies as browsers export them and as curl keeps them.
  captured(
    'cookie',
    ['sess', 'connect.sid'],
    /(?:(?<=(?:"name\\*": ?\\*"|\d\t)[\w.-]{0,60})[\w.-]{1,60}(?:\t|\\*",\s{0,20}\\*"value\\*": ?\\*")|sessionid\\*["']?[:=] ?\\*["']?)([\w%.+/=-]{20,4000})/,
    (value) => looksRandom(value) && !/^[\da-f]{8}-/.test(value),
  ),
  captured('Bearer token', ['bearer '], /bearer \\*["'] ?\+ ?\\*["']([\w.~+/=-]{20,2000})/i, isGeneratedKey),
  captured(
    'password',
    ['password '],
    /password (?:(?:for|of) (?:\S{1,40} ){1,3})?is:? \\*["']([^\s"'\\]{6,200})\\*["']/i,
    (value) => !isEveryday(value) && !namesASecret(value),
  ),
  captured(
    'password',
    ['"mysql"', 'mysql.open('],
    /(?:"mysql", ?|mysql\.Open\()"\w{1,40}:([^\s"]{1,200})@[/(]/,
    isNoSamplePassword,
  ),
  // The private part of a JSON Web Key.
  captured('key', ['"d":'], /"d": ?"([\w-]{43,2000})"/, isGeneratedKey),
  passwordAfter(
    ['password ', 'passphrase '],
    /pass(?:word|phrase) (?:(?:for|of) (?:\S{1,40} ){1,3})?(?:is|was|to):? /i,
    isGenerated,
  ),
];
