// A text's place decides how secret a value must look to be masked. Only cards and entries are asked, never a tool's name.
import type { ToolCard } from '../../model/card.ts';

/**
 * - `typed`: written or pasted by a person.
 * - `credentials`: an env file, an env dump, a file of credentials, or a command that fills or prints one.
 * - `translations`: the words of an interface, where `password` names a label.
 * - `history`: what git says about commits.
 */
export type TextOrigin = 'typed' | 'credentials' | 'translations' | 'history';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const SECRET = '(?:pass(?:word|wd|phrase)?|secrets?|tokens?|keys?|cred(?:ential)?s?)(?![a-z])';
const DATA = String.raw`(?:\.(?:txt|json|ya?ml|toml|ini|conf|cfg|csv|xml|properties))`;
const CREDENTIAL_FILE = anyOf(
  String.raw`(?:\.env|[/\\]env|\.envrc|\.vars|\.tfvars|\.secret|\.key)(?:[._-](?![cm]?[jt]sx?$|d\.ts$|py$|md$)[\w-]{1,30}){0,2}(?<![/\\]env[\w.-]{0,70})$`,
  String.raw`(?:^|[/\\._-])(?:${SECRET}|auth|vault|service.?account)(?:[._-](?:dev|prod|local|staging)\w{0,9})?${DATA}?(?<!tokens\.\w{1,4})$`,
  String.raw`(?:^|[/\\])(?:\.?secrets[/\\][\w-]{1,60}${DATA}?|[._]netrc|\.(?:npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|s3cfg|htpasswd|databrickscfg|bashrc|zshrc|zshenv|(?:bash_|z)?profile|mcp\.json)|kubeconfig|rclone\.conf|environ|wp-config\.php|(?:local|gradle)\.properties)$`,
  String.raw`\.(?:aws|kube|docker|bundle|gem|azure|m2|config[/\\](?:gh|gcloud|doctl))[/\\][\w.-]{1,60}$`,
);
const TRANSLATIONS =
  /(?:^|[/\\._-])(?:i18n|l10n|locales?|langs?|languages|translations?)[/\\.]|\.(?:po|arb|strings)$/i;

export function placeOfFile(path: string): TextOrigin | undefined {
  const end = path.slice(-200);
  if (CREDENTIAL_FILE.test(end)) return 'credentials';
  return TRANSLATIONS.test(end) ? 'translations' : undefined;
}

/** Rules out most commands faster. */
const MAY_MATTER =
  /env|pass|secret|token|key|cred|auth|login|rand|pwgen|vault|op read|param|config|var|inspect|export|set\b|declare|rc\b|\.(?:aws|cnf|m2)|cfg|account|properties|profile|mcp/i;
const PRINTS_SECRETS = anyOf(
  String.raw`(?:(?:^|[\n;&|("']|\b(?:sudo|exec|run|ssh|gci|dir|get-childitem)\b[^\n;&|]{0,100} ) ?)(?:env:?|set|export(?: -p)?|declare -[px]) ?(?:$|[|;&"')\n])|\bprintenv\b`,
  String.raw`\b(?:docker (?:container )?inspect|compose config|heroku config|env (?:pull|ls|list)|railway variables|appsettings list)\b`,
  String.raw`(?:(?:echo|printf) [^\n|;&$]{0,20}\$(?:\{|env:)?|config[: ]get )[\w./:-]{0,60}${SECRET}`,
  String.raw`auth token|(?:print|get)-(?:access|identity)-token|get-login-password|get-secret-value|--with-decryption`,
  String.raw`\bget secrets? |\bsecrets? (?:get|show|download|versions access)|\b(?:token create|create[ -](?:token|key)|keys list|doppler secrets)\b`,
  String.raw`\b(?:vault (?:kv get|read|view|operator init)|op read|pass show|find-generic-password|terraform output (?:-raw )?\w{0,60}${SECRET})`,
  String.raw`openssl rand|token_(?:hex|urlsafe)|randomBytes|/dev/urandom|pwgen|(?:rails|rake) (?:secret|credentials)|generate_key|genkey|get_random_secret_key`,
);
/** Beside them, a bare line may as well be a commit, a digest or a container. */
const PRINTS_ID =
  /\bgit (?:rev-|log|hash|merge-base)|sha\d+sum|\bmd5(?:sum)?\b|docker (?:create|build|run -d)|uuidgen/;
const SHOWS_FILES =
  /\b(?:cat|bat|type|head|tail|less|nl|sed|awk|grep|rg|jq|yq|diff|sops|strings|get-content) [^\n|;&>]{1,500}/gi;
const WRITES_FILE = /(?:>|\btee (?:-a)?) ?\S{1,200}/g;
const TAKES_SECRETS =
  /\b(?:secrets? (?:set|put|create)|create secret|kv put|config:set|put-parameter|add-generic-password|(?:vault|wandb|cargo) login|authtoken|snyk auth|nuget push|(?:poetry|composer|bundle) config)\b/;

const namesCredentialFile = (command: string, parts: RegExp): boolean =>
  (command.match(parts) ?? []).some((part) =>
    part
      .split(/[\s"'>]+/)
      // A bare word such as `token` is more often what is searched for.
      .some((word) => /[./]/.test(word) && placeOfFile(word) === 'credentials'),
  );

const isOnlyGit = (command: string): boolean =>
  /\bgit\b[^\n]{0,200}\b(?:log|shortlog|show|blame|config|cat-file|for-each-ref)\b/.test(command) &&
  command.split(/&&|[;\n]/).every((part) => /^\s*(?:(?:git|cd|echo|pwd|ls)\b|$)/.test(part));

function placeOfOutput(command: string): TextOrigin | undefined {
  const showsSecrets =
    MAY_MATTER.test(command) &&
    (namesCredentialFile(command, SHOWS_FILES) ||
      (PRINTS_SECRETS.test(command) && !/^(?:grep|rg) /.test(command))) &&
    !PRINTS_ID.test(command);
  if (showsSecrets) return 'credentials';
  return isOnlyGit(command) ? 'history' : undefined;
}

const placeOfCommand = (command: string): TextOrigin | undefined =>
  MAY_MATTER.test(command) && (TAKES_SECRETS.test(command) || namesCredentialFile(command, WRITES_FILE))
    ? 'credentials'
    : undefined;

/** An entry, a call, a card or a part of one. */
type TextOwner = { type?: string; kind?: string; from?: string; text?: string; card?: ToolCard };

function placeOfText({ type, kind, from }: TextOwner, text: string): TextOrigin | undefined {
  if (type === 'command') return kind === 'slash' ? 'typed' : placeOfCommand(text);
  return (type === 'prompt' && from === 'human') || (type === 'notice' && kind === 'goal')
    ? 'typed'
    : undefined;
}

function placeOfResult({ kind, text = '', card }: TextOwner): TextOrigin | undefined {
  if (card?.kind === 'read' || card?.kind === 'search') return placeOfFile(card.path ?? '');
  if (card?.kind === 'shell') return placeOfOutput(card.command);
  if (card?.kind === 'script') return placeOfOutput(card.code);
  if (card?.kind === 'generic') return placeOfFile(card.target ?? '');
  return kind === 'shell' ? placeOfOutput(text) : undefined;
}

/** `key` is a field of `holder`, and `file` the path that the holder shows a part of. */
export function placeOf(holder: TextOwner, key: string, text: string, file?: string): TextOrigin | undefined {
  if (key === 'text' || key === 'content') return file ? placeOfFile(file) : placeOfText(holder, text);
  if (key === 'output') return placeOfResult(holder);
  if (key === 'command') return placeOfCommand(text);
  return key === 'stdin' || key === 'answers' ? 'typed' : undefined;
}

/** Whether its output is a command's, or that of a tool such as an MCP server's, and may show other people's data. */
export const prints = ({ type, card }: TextOwner): boolean =>
  type === 'command' || ['shell', 'script', 'generic'].includes(card?.kind ?? '');
