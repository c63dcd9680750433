// A secret that stands bare on a line, because a command was asked for it or a file holds nothing else.
import { secretSpan, type Span } from '../span.ts';
import { isChosenPassword, isGeneratedKey, isGeneratedPassword } from './values.ts';

const NAME = '(?:pass(?:word|wd|phrase)?|secrets?|token|key|credentials?)(?![a-z])';
const SOURCES = [
  String.raw`(?:(?:echo|printf) [^\n|;&$]{0,20}\$(?:\{|env:)?|printenv |config[: ]get )[\w./:-]{0,60}${NAME}`,
  String.raw`(?:^|\b(?:cat|type|get-content) )(?:\S{0,200}[/\\])?(?:[\w.-]{0,60}${NAME}(?:\.txt)?|\.?secrets[/\\][\w.-]{1,60})(?:$|[\s;|])`,
  String.raw`auth token|(?:print|get)-(?:access|identity)-token|get-login-password|get-secret-value|--with-decryption`,
  String.raw`\bget secrets? |\bsecrets? (?:get|show|versions access)|\b(?:token create|create token|keys list)\b`,
  String.raw`\b(?:vault (?:kv get|read)|op read|pass show|find-generic-password|terraform output (?:-raw )?\w{0,60}${NAME})`,
  String.raw`openssl rand|token_(?:hex|urlsafe)|randomBytes|/dev/urandom|pwgen|(?:rails|rake) secret|generate_key|genkey|get_random_secret_key`,
];
/** Rules out most commands faster. */
const MAY_PRINT = /pass|secret|token|key|cred|rand|pwgen|vault|op read|decryption/i;
const PRINTS_SECRET = new RegExp(SOURCES.join('|'), 'i');
/** Beside them, a bare line may as well be a commit, a digest, a container or a file's name. */
const PRINTS_ID =
  /^(?:grep|rg) |\bgit (?:rev-|log|hash|merge-base)|sha\d+sum|md5|docker (?:run|create|build)|uuidgen/;

/** `source` is a command or the path of a file. */
export const printsSecret = (source: string): boolean =>
  MAY_PRINT.test(source) && PRINTS_SECRET.test(source) && !PRINTS_ID.test(source);

const BARE_LINE = /(?<=^"?)[!#-~]{8,4000}(?="?$)/gm;
const LONGEST_OUTPUT = 8000;

export function findPrinted(source: string, output: string, spans: Span[]): void {
  if (output.length > LONGEST_OUTPUT || !printsSecret(source)) return;
  for (const { 0: line, index } of output.matchAll(BARE_LINE)) {
    // A line with a name of its own is left to the rules for names.
    if (/^[A-Za-z_][\w.-]*[=:][^=]/.test(line)) continue;
    const isSecret =
      line === output.trim() ? isChosenPassword(line) : isGeneratedPassword(line) && !line.includes('(');
    if (isSecret || isGeneratedKey(line)) spans.push(secretSpan('secret', index, line));
  }
}
