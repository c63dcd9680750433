// Passphrases and wallets' recovery phrases: several plain words after their name.
import { type CuedRule, matchAt, secretSpan } from '../span.ts';
import { wordSet } from './values.ts';

const PHRASE =
  /(pass ?(?:phrase|word)|mnemonic|seed(?:[ _](?:phrase|words))?|recovery[ _]phrase)(?: (?:for|from|of|on)(?: [\w-]{1,20}){1,3}?)?\\*["']?(=|:| is:?| =) ?\\*["'`]?((?:[a-z]{2,20}\d{0,4} ){1,23}[a-z]{2,20}\d{0,4})(?![\w=(/-]|\.\w)/diy;
/** Hardly a sentence is without these. The wallets' list of words has a few of them, but not "the". */
const GRAMMAR =
  wordSet(`the an and or but not no is are was be been to of in on at by for from with as if so it its
  this that my your our their you we must should will can has have does too still now very being same what when where
  which wrong incorrect invalid required optional missing empty string please`);

const COMMAND = /^(?:psql|pg\w*|mysql\w*|npm|npx|pnpm|yarn|node|python3?|docker|make|sudo|bash|sh)$/;

export const phraseRule: CuedRule = {
  cues: ['passphrase', 'pass phrase', 'password', 'mnemonic', 'seed', 'recovery phrase', 'recovery_phrase'],
  kinds: ['password', 'secret'],
  find(text, at, spans) {
    const match = matchAt(PHRASE, text, at);
    if (!match) return undefined;
    const [, name = '', operator, run = ''] = match;
    const isWallet = !/^pass/i.test(name);
    const words = run.split(' ');
    const grammarAt =
      isWallet && !words.includes('the') && words.length >= 12
        ? -1
        : words.findIndex((word) => GRAMMAR.has(word.toLowerCase()));
    const phrase = grammarAt < 0 ? words : words.slice(0, grammarAt);
    const fewest = isWallet ? 12 : /phrase/i.test(name) ? 3 : 4;
    // "The password is stored using bcrypt hashes" is a sentence, and `PGPASSWORD=x psql shop app` a command.
    const isOther =
      operator === '='
        ? /\d/.test(words[0]!) || COMMAND.test(words[1]!)
        : !isWallet && /(?:ed|ing|ly)$/.test(words[0]!);
    if (phrase.length >= fewest && !isOther)
      spans.push(secretSpan(isWallet ? 'secret' : 'password', match.indices![3]![0], phrase.join(' ')));
    return undefined;
  },
};
