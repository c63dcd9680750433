// Values given to a secret's name: in env files, JSON, YAML, TOML, XML, code, query strings and flags.
import { type CuedRule, matchAt, secretSpan, type Span } from '../span.ts';
import { isVerdict, NAME_CUES, NAME_KINDS, type SecretName, secretNameOf } from './names.ts';
import { isChosenPassword, isPlaceholder, isPlainWord, looksRandom, namesASecret } from './values.ts';

const QUOTE = String.raw`(?:\\{0,7}["'\x60]|&quot;)`;
const NEW_LINE = String.raw`(?:\r?\n|\\+n)(?:[^\s:]{1,200}[:-]\d+[:-])?[ \t\d→+-]{0,60}`;
const OPERATORS = [
  // A name and a value as neighbouring fields, as in Kubernetes.
  String.raw`${QUOTE}?,?(?:${NEW_LINE}| )?${QUOTE}?[vV]alue${QUOTE}?[:=] ?`,
  // A default for a variable that is not set.
  String.raw`(?:${QUOTE}[\])])? (?:\|\||\?\?|or) (?=${QUOTE})`,
  // A YAML anchor or tag before the value.
  String.raw`: (?:&\w{1,40}|!{1,2}[a-z]{1,20}) `,
  // A block scalar, with its text on the next line.
  String.raw`: [|>]-?${NEW_LINE}`,
  String.raw`${QUOTE}?(?:\[?\]|\*\*)?(?:: ?(?:str|string|String|&str) (?==))?[ \t]{0,40}(?:[:?]?=(?![=~])>?|:-(?=\S)|:(?!:)|：)(?:\*\*(?= ))?[ \t]{0,40}`,
  String.raw`${QUOTE}, ?(?=${QUOTE})`,
  '>',
  ' {1,8}',
];
const NAME_AND_OPERATOR = new RegExp(
  String.raw`(?<=((?:(?<!\\)[\w.-]){0,60}))([\w.-]{1,60})(?![\w.-])(${OPERATORS.join('|')})`,
  'y',
);

const OPENING_QUOTE = new RegExp(`[bru]?(${QUOTE})`, 'y');
const QUOTED: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\.){0,8000}/y,
  "'": /(?:[^'\\\r\n]|\\.){0,8000}/y,
  '`': /[^`\r\n]*/y,
};
const IN_ESCAPED_QUOTES = /(?:(?!\\+["'`nr]|&quot;)[^"\r\n]){0,8000}/y;
const BOLD = /\*\*([^\s*]\S{0,200}?)\*\*(?!\w)/y;
const UNQUOTED =
  /(?:[!#-&(-;=-[\]-_a-~\u00a1-\u052f]|(?<==[\u4e00-\u9fff]{0,12})[\u4e00-\u9fff](?=[\u4e00-\u9fff]{0,12}\d{3})|["'`](?=[A-Za-z\d])|<(?!\/|br)|\\(?![nrtux"'\\\s])){0,8000}/y;

export interface Value {
  start: number;
  text: string;
  quoted: boolean;
}

/** The literal that starts at `at`, without its quotes or the punctuation after it. */
export function readValue(text: string, at: number): Value {
  const opening = matchAt(OPENING_QUOTE, text, at);
  if (opening) {
    const start = at + opening[0].length;
    const pattern = QUOTED[opening[1]!] ?? IN_ESCAPED_QUOTES;
    return { start, text: matchAt(pattern, text, start)?.[0] ?? '', quoted: true };
  }
  const bold = matchAt(BOLD, text, at);
  if (bold) return { start: at + 2, text: bold[1]!, quoted: false };
  const run = matchAt(UNQUOTED, text, at)?.[0] ?? '';
  // The next field of a query or connection string ends it.
  let end = run.search(/[&;,][A-Za-z_][\w.-]{1,40}=|;[A-Z][a-z]+$|$/);
  while (end > 0 && ',;.)]}>'.includes(run[end - 1]!)) end--;
  return { start: at, text: run.slice(0, end), quoted: false };
}

/** For a value that is certainly a literal, and no expression. */
export function isSecretLiteral(name: SecretName, value: string): boolean {
  if (isPlaceholder(value)) return false;
  if (name.ambiguous)
    return (
      (/^[\w+/=.~:|!@#$%^&*-]+$/.test(value) && value.length >= 12 && looksRandom(value)) ||
      (name.kind === 'credential' && isChosenPassword(/^[\w.@-]+:([^:/]+)$/.exec(value)?.[1] ?? ''))
    );
  if (/^[\d._]+$/.test(value)) return value.length >= (name.kind === 'password' ? 4 : 10);
  if (/\s/.test(value)) return /^(?:password|secret)$/.test(name.kind) && isPhrase(value);
  return value.length >= 4 || name.kind === 'password';
}

/** A few words, and neither a sentence nor the code between two strings. */
const isPhrase = (value: string): boolean =>
  /^[a-z\d][^(){}=:,;]{0,60}[^\s.:]$|^[A-Z]\S*\d[^(){}=:,;]{0,60}$|^(?:[A-Z]\w+ ){2,}[A-Z]\w+$/.test(value) &&
  !namesASecret(value) &&
  !/\b(?:the|not|must|of|or|to|be)\b/.test(value);

/** A call, an index, a member, a generic type or an operator. */
const EXPRESSION =
  /^[!&*@(+[{-]*[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[#A-Za-z_$][\w$]*)*(?:[([<]|$)|^[([{/]|^[!-]?\d[\d.]*$/;
const LINE_START = /(?<=(?:^|\n|\\n)[ \t\d→+>#-]{0,60})/y;
const LINE_END = /[ \t]*(?:$|[\r\n#]|\\+[rn"]|")/y;
/** A connection string or a command goes on, where code would have a comma. */
const NEXT_OPTION = / (?:--?[a-z]|[a-z_]+=)/y;

interface Assignment {
  name: string;
  nameStart: number;
  operator: string;
  value: Value;
}

const CALL = /^(?:[A-Za-z_$][A-Za-z_$]+\d{0,3}(?:\??\.[\w$]+)*|[a-z]\w?(?:\.\w+)+)[([]/;
const MEMBER = /^[\w$]+(?:\??\.[A-Za-z_$][\w$]*)+$/;
/** Names such as `CachedX509Token` and `self._lib.SHA1And3`, whose digits make them look random. */
const NAMED_IN_CODE = /^[\w$.]+(?:Token|Key|Credential)s?(?:$|[.(])|^(?:self|this|exports)\./;
const MINIFIED = /^!?[\w$]{1,9}(?:\}|[,;][a-zA-Z]+(?:$|[:({]))/;

/** A bare value may be a variable. Its look decides, and then whether the line is code or settings. */
function isBareLiteral(text: string, { name, nameStart, operator, value }: Assignment): boolean {
  const literal = value.text;
  const isConstant = /^-?[A-Z\d_]+$/.test(name);
  const isShell = /^(?:=|:-)$/.test(operator) && (isConstant || name.startsWith('--'));
  const isRandom = looksRandom(literal.replace(/[([].*/, ''));
  const isCode = CALL.test(literal) ? literal.includes('.') || !isRandom : MEMBER.test(literal) && !isRandom;
  if (isCode && !(isShell && /^[A-Z][a-z]/.test(literal))) return false;
  if (isShell || operator === '>' || (operator === '=' && /[?&;]/.test(text[nameStart - 1] ?? '')))
    return true;
  if (NAMED_IN_CODE.test(literal) || MINIFIED.test(literal)) return false;
  if (looksRandom(literal) && !/^[([{]/.test(literal)) return true;
  if (namesASecret(literal) && !(isConstant && /^[a-z-]+\d?$/.test(literal))) return false;
  if (!EXPRESSION.test(literal)) return !/^[\w$.]*[)?|&=,:]/.test(literal);
  if (/^[A-Za-z][A-Za-z_]{3,}\d+$/.test(literal)) return true;
  const end = value.start + literal.length;
  if (operator === '=' && /pass/i.test(name) && matchAt(NEXT_OPTION, text, end)) return true;
  const standsAlone = matchAt(LINE_START, text, nameStart) && matchAt(LINE_END, text, end);
  const isYaml = operator.includes(':') && (isConstant || /pass/i.test(name));
  const isWord = isYaml ? /^\w+$/.test(literal) : /^[a-z]{4,}$|^\w*\d\w*$/.test(literal);
  return Boolean(standsAlone) && isWord && !/^(?:this|self)\./.test(name);
}

const SETS_VARIABLE = /(?<=(?:ENV|ARG|#define|setenv|setx|set -g?x|config set|configure set) \S{0,60})/y;
const SETTER = /(?<=(?:define|[sS]et(?:env|Property|Header|default)?|getenv|environ\.get|put)\(\\*["'])/y;

/** The operators that also occur in prose and lists need more around them. */
function isAssignment(text: string, { name, nameStart, operator, value }: Assignment): boolean {
  if (operator === '>')
    return text[nameStart - 1] === '<' && text.startsWith('</', value.start + value.text.length);
  const isFlag = /^--?[a-z]/.test(name) && !name.startsWith('--no-');
  if (/^\S+, ?$/.test(operator))
    return isFlag ? value.text[0] !== '-' : Boolean(matchAt(SETTER, text, nameStart));
  if (/(?:[|?]{2}|or) $/.test(operator)) return /^(?:.*env\.)?[A-Z\d_]+$/.test(name);
  // `a ? 'password' : 'text'`
  if (operator.trim() !== '')
    return !/\? ['"]?$/.test(text.slice(Math.max(0, nameStart - 3), nameStart)) || !operator.includes(' :');
  if (value.text[0] === '-') return false;
  if (!isFlag) return Boolean(matchAt(SETS_VARIABLE, text, nameStart));
  return (
    value.quoted ||
    !isPlainWord(value.text) ||
    /^[A-Za-z]{20,}$/.test(value.text) ||
    (/pass/.test(name) && followsAFlag(text, nameStart))
  );
}

/** "Use the --password option" is prose; `--user bob --password swordfish` is a command. */
const followsAFlag = (text: string, at: number): boolean =>
  / --?[a-z][\w-]*[ =][^\s,]+ $/.test(text.slice(Math.max(0, at - 80), at));

/** Beyond this, a rejected value is not searched for further assignments. */
const LONG_VALUE = 100;

function findAssignment(text: string, at: number, spans: Span[]): number | undefined {
  const match = matchAt(NAME_AND_OPERATOR, text, at);
  if (!match) return undefined;
  const [whole, head = '', tail = '', operator = ''] = match;
  const [name, nameStart, valueStart] = [head + tail, at - head.length, at + whole.length];
  const isSpace = operator.trim() === '';
  if (isSpace && name[0] !== '-' && !name.includes('_')) return valueStart;
  const secretName = secretNameOf(name);
  if (!secretName || isVerdict(name, operator)) return at + tail.length;
  const value = readValue(text, valueStart);
  const assignment = { name, nameStart, operator, value };
  const isSecret =
    isAssignment(text, assignment) &&
    isSecretLiteral(secretName, value.text) &&
    (value.quoted ? !isLabel(value.text) : isSpace || isBareLiteral(text, assignment));
  if (isSecret) spans.push(secretSpan(secretName.kind, value.start, value.text));
  return isSecret || value.text.length > LONG_VALUE ? value.start + value.text.length : at + tail.length;
}

/** `PASSWORD = 'password'` and `apiKey: 'API_KEY'` name a field; `'super-secret'` is a secret. */
export const isLabel = (value: string): boolean =>
  namesASecret(value) &&
  /^[A-Z_]+$|^(?:[xX]-|(?:access|refresh|client|api|auth|new|current|id|session|private)[\W_]?)?(?:pass|secret|token|key|access|api)[a-z_-]{0,6}$|^[a-z]+(?:[A-Z][a-z]+)+$|^(?:Password|Token|Secret)$/.test(
    value,
  );

export const assignmentRule: CuedRule = { cues: NAME_CUES, kinds: NAME_KINDS, find: findAssignment };

/** For a field of decoded JSON, whose name and value never meet in one text. */
export function findInField(name: string, value: string, spans: Span[]): void {
  const secretName = /pass|pwd|secret|token|key|credential|auth/i.test(name) && secretNameOf(name);
  if (secretName && !value.includes('\n') && isSecretLiteral(secretName, value) && !isLabel(value))
    spans.push(secretSpan(secretName.kind, 0, value));
}
