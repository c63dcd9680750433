// Anyone can fetch an encrypted site and try passphrases at home, so only a strong one protects it.
import { randomInt } from 'node:crypto';
import { UserError } from '../../model/errors.ts';

export const PASSPHRASE_VARIABLE = 'SESSIONBOOK_PASSPHRASE';

/** A thousand graphics cards, each deriving 20,000 keys a second, would need 15 years for these. */
export const FEWEST_GUESSES = 1e16;

/** Strong by their length, and among the first that anyone would try. */
const FAMOUS = ['sessionbook', 'correct horse battery staple'];

/** No letter that can be taken for another. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Six groups of four: 120 random bits. */
export function newPassphrase(): string {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  return Array.from({ length: 6 }, group).join('-');
}

export function requirePassphrase(): string {
  const passphrase = process.env[PASSPHRASE_VARIABLE]?.trim();
  if (passphrase) return passphrase;
  throw new UserError(
    `The site is to be encrypted, but ${PASSPHRASE_VARIABLE} is not set. Nothing was published.\n` +
      "Set it to the team's passphrase; in CI, from a secret. `sessionbook init` makes one.",
  );
}

/** How many guesses an attacker would need. Refuses a passphrase that takes too few. */
export async function strengthOf(passphrase: string): Promise<number> {
  const [{ ZxcvbnFactory }, common, english] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
    import('@zxcvbn-ts/language-en'),
  ]);
  const dictionary = { ...common.dictionary, ...english.dictionary };
  const estimator = new ZxcvbnFactory({ graphs: common.adjacencyGraphs, dictionary });
  const { guesses } = estimator.check(passphrase.normalize('NFKC'), FAMOUS);
  if (guesses >= FEWEST_GUESSES) return guesses;
  throw new UserError(
    `The passphrase in ${PASSPHRASE_VARIABLE} is too weak: anyone can fetch the site and guess at it offline. Nothing was published.\n` +
      'Use 20 or more random characters, or the passphrase that `sessionbook init` prints.',
  );
}
