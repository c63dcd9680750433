// What the words before a value say about it. The nearest word that says anything decides.
import { MASK_START } from '../../../model/mask.ts';
import { wordSet } from './values.ts';

export type LabelMeaning = 'password' | 'secret' | 'harmless';

const PASSWORD = wordSet(`pass password passwd passphrase passcode pw pwd psk login cred credential user
  username admin root sudo passwort kennwort contraseña clave passe senha wachtwoord пароль 密码 口令 账号 パスワード 비밀번호`);
const SECRET =
  wordSet(`key apikey secret token auth bearer seed totp otp 2fa mfa pk sk pat private signer licence
  license salt pepper webhook hook cookie 密钥 秘钥 令牌 凭证`);
/** Wherever they stand in a name. */
const DIGEST_OR_PUBLIC =
  wordSet(`sha sha1 sha256 sha512 md5 hash digest checksum integrity fingerprint thumbprint
  etag commit pub public pubkey publishable 公钥 提交 哈希 指纹`);
/** Only right before the value: `BUILD_ID` is an id, and `BUILD_CACHE` may be anything. */
const HARMLESS = wordSet(`id uid uuid guid ulid arn rev revision ref version release build tag branch name
  hostname host path dir folder file model bucket region address contract mint cert ca chars alphabet cursor page
  nonce request req trace span tenant image icon png sheet sock tx txn transaction order invoice 缓存 文件`);
/** In a sentence, these too are followed by an id. A variable of such a name may well hold a key. */
const HARMLESS_IN_PROSE = wordSet(`session job run task pod container instance deployment volume revert pick
  checkout rebase reset bisect merge record row document doc video event ticket customer project class function
  named called base64 decode 会话`);
/** "Public key" and "page token" are no secrets. */
const QUALIFIERS =
  wordSet(`public pub publishable site cache primary foreign idempotency partition object host
  gpg rsa page continuation`);

const WORD =
  /[A-Z]?[a-zа-яñ]+\d*|[A-Z]+\d*(?![a-z])|2fa|密码|口令|账号|[密秘公]钥|令牌|凭证|缓存|提交|哈希|指纹|文件|会话|パスワード|비밀번호/gu;
const LEAD_LENGTH = 160;

/** The text before `at`, from the last mask on: a mask's kind would read as a label. */
export function leadOf(text: string, at: number): string {
  const lead = text.slice(Math.max(0, at - LEAD_LENGTH), at).replace(/\\+n|\r\n/g, '\n');
  const maskStart = lead.lastIndexOf(MASK_START);
  return maskStart < 0 ? lead : lead.slice(lead.indexOf(']', maskStart));
}

export const wordsOf = (text: string): string[] =>
  (text.replace(/\b(?:log|sign) in\b/gi, 'login').match(WORD) ?? []).map((word) => word.toLowerCase());

const FILLER = wordSet('is was are the a at to this that number here 的');

/** `words` end with the one nearest to the value. */
export function labelOf(words: string[], isProse = false): LabelMeaning | undefined {
  const telling = words.filter((word) => !FILLER.has(word));
  // In "the key for this host", the key is what follows.
  const head = telling.findLastIndex((word, index) => word === 'for' && index > 0);
  const named = head > 0 ? labelOf(telling.slice(0, head).slice(-2)) : undefined;
  if (named && named !== 'harmless') return named;
  for (let index = telling.length - 1; index >= 0; index--) {
    const word = telling[index]!;
    const isIn = (set: Set<string>): boolean => set.has(word) || set.has(word.replace(/s$/, ''));
    if (isIn(PASSWORD)) return 'password';
    if (isIn(SECRET)) return QUALIFIERS.has(telling[index - 1] ?? '') ? 'harmless' : 'secret';
    const isNext = index === telling.length - 1;
    if (isIn(DIGEST_OR_PUBLIC) || (isNext && (isIn(HARMLESS) || (isProse && isIn(HARMLESS_IN_PROSE)))))
      return 'harmless';
  }
  return undefined;
}
