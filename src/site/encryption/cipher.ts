// All of the site's cryptography, for the build and for browsers. docs/reference/encryption.md describes the format.
import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Fixed here and never read from the site, so that a host cannot lower it. */
export const ITERATIONS = 600_000;
export const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const NAME_BYTES = 12;

/** The site's key. Slow on purpose. */
export async function deriveKey(passphrase: string, salt: string): Promise<Bytes> {
  const secret = utf8ToBytes(passphrase.normalize('NFKC').trim());
  const material = await crypto.subtle.importKey('raw', secret, 'PBKDF2', false, ['deriveBits']);
  const slowly = { name: 'PBKDF2', hash: 'SHA-256', salt: utf8ToBytes(salt), iterations: ITERATIONS };
  return new Uint8Array(await crypto.subtle.deriveBits(slowly, material, KEY_BYTES * 8));
}

export class Cipher {
  readonly #nameKey: Uint8Array;
  readonly #nonceKey: Promise<CryptoKey>;
  readonly #fileKey: Promise<CryptoKey>;

  constructor(key: Bytes) {
    const keyFor = (use: string): Bytes =>
      hkdf(sha256, key, undefined, utf8ToBytes(`sessionbook 1 ${use}`), KEY_BYTES);
    const signing = { name: 'HMAC', hash: 'SHA-256' };
    this.#nameKey = keyFor('names');
    this.#nonceKey = crypto.subtle.importKey('raw', keyFor('nonces'), signing, false, ['sign']);
    this.#fileKey = crypto.subtle.importKey('raw', keyFor('files'), 'AES-GCM', false, ['encrypt', 'decrypt']);
  }

  /** Stands for `text`, and tells nothing about it to anyone without the key. */
  disguise(kind: 'path' | 'version' | 'check', text: string = ''): string {
    return bytesToHex(hmac(sha256, this.#nameKey, utf8ToBytes(`${kind} ${text}`)).subarray(0, NAME_BYTES));
  }

  /**
   * The nonce is a keyed hash of the path and the content. So the same file always gets the same bytes, and
   * a different one gets a different nonce, with no counter to keep between builds or machines.
   */
  async seal(path: string, content: Bytes): Promise<Bytes> {
    const additionalData = utf8ToBytes(path);
    const both = concatBytes(sha256(additionalData), content);
    const iv = new Uint8Array(await crypto.subtle.sign('HMAC', await this.#nonceKey, both), 0, NONCE_BYTES);
    const mode = { name: 'AES-GCM', iv, additionalData };
    return concatBytes(iv, new Uint8Array(await crypto.subtle.encrypt(mode, await this.#fileKey, content)));
  }

  /** Undefined if the file was changed, or was sealed for another path or with another key. */
  async open(path: string, sealed: Bytes): Promise<Bytes | undefined> {
    const mode = { name: 'AES-GCM', iv: nonceOf(sealed), additionalData: utf8ToBytes(path) };
    return crypto.subtle.decrypt(mode, await this.#fileKey, sealed.subarray(NONCE_BYTES)).then(
      (content) => new Uint8Array(content),
      () => undefined,
    );
  }
}

export const nonceOf = (sealed: Bytes): Bytes => sealed.subarray(0, NONCE_BYTES);
