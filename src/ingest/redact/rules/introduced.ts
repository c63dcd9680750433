// Generated keys of no known shape, judged by what stands around them: a sentence, a variable or a call.
import type { ChunkRule } from '../chunks.ts';
import { matchAt, secretSpan } from '../span.ts';
import { labelOf, leadOf, wordsOf } from './labels.ts';
import { isGeneratedKey } from './values.ts';

const VALUE = /(?:^|[=:])([\w+/][\w+/.-]{18,500}[\w+/-]={0,2})\.?$/;
/** Rules out most names in code, which most chunks are. */
const MAY_BE_GENERATED = /\d[A-Za-z]|[a-z][A-Z][a-z]?[A-Z]/;

const HAN = String.raw`\u4e00-\u9fff`;
const API_KEY = String.raw`\b(?:api|access|secret|private|licen[sc]e|app)[ _]?key|密钥|秘钥`;
const SECRET = String.raw`\b(?:token|secret|credentials?|password)|(?:\b(?:my|our|your|this|the|new) (?:[a-z]{1,20} )?|[${HAN}] ?)key|令牌|凭证`;
const WORDS = String.raw`(?:,? \(?[a-z][a-z'’]{0,19}\)?){0,8}| ?[${HAN}，]{1,16}`;
const JOINT = String.raw`(?: ?(?:[:：，]|->|→|—))?[\s"'\x60“*\\]{0,12}`;
const SENTENCE = new RegExp(`(?<=(${API_KEY}|${SECRET})(${WORDS})(${JOINT}))`, 'iy');
const NAMES_API_KEY = new RegExp(API_KEY, 'i');
const HANDS_OVER = /(?:[:：>→—是为用成填]|这个|\b(?:is|be|to|use|try))\W*$/;
/** In "the key difference" and "API key support", the name only describes the next word. */
const DESCRIBES =
  /^ (?!(?:is|was|for|to|of|from|on|in|here|below|now|and|that|which|should|will|i|we|you|use|provided|value|again)\b)[a-z]/i;
const SAYS_OTHER =
  /\b(?:public|cache|primary|commit|sha|hash|digest|checksum|fingerprint|id|request|trace|session|branch|file|page|cursor|container|named?|called)\b|公钥|缓存|提交|哈希|指纹|文件|对应/i;
const COMMIT = /^[\da-f]{40}$/i;
const ID = /^[\da-f]{8}-|^[a-z]{2,8}[_-]|^sha\d/;

function kindInSentence(lead: string, value: string): string | undefined {
  const match = matchAt(SENTENCE, lead, lead.length);
  if (!match || COMMIT.test(value)) return undefined;
  const [, name = '', words = '', joint = ''] = match;
  if (SAYS_OTHER.test(lead.slice(-(name + words + joint).length - 10))) return undefined;
  if (DESCRIBES.test(words)) return undefined;
  const handsOver = HANDS_OVER.test(words + joint);
  if (NAMES_API_KEY.test(name)) return handsOver || !words || !ID.test(value) ? 'API key' : undefined;
  return (handsOver || /^ for \S+$/.test(words)) && !ID.test(value) ? 'secret' : undefined;
}

const VARIABLE = /(?<![\w.]|\w-)([A-Z][A-Z\d_]{2,60})(=|\\*"?: )\\*["']?$/;

/** `NAME=value` is a line of an environment wherever it stands. After a colon, digests are too common. */
function isInVariable(lead: string, value: string): boolean {
  const [, name, operator] = VARIABLE.exec(lead) ?? [];
  const label = name && !/_(?:URL|DATA)$/.test(name) ? labelOf(wordsOf(name)) : 'harmless';
  if (label) return label !== 'harmless';
  const mayBeDigest = operator === '=' ? COMMIT.test(value) : !/[a-z].*[A-Z]/.test(value);
  return /^(?!0x|.{129})[^_.-]{24}/.test(value) && !mayBeDigest;
}

const CLIENT_CALL =
  /(?<!\b(?:get|find|load|delete|http))(?:Client|Api|API|SDK|Auth|Credentials?|Wallet|OpenAI|Anthropic|GenerativeAI|algoliasearch|\b(?:from_key|privateKeyToAccount|authenticate))\((?:[^()\n]{1,80}, ?)?\\*["']$/;

function kindAfter(lead: string, value: string): string | undefined {
  if (isInVariable(lead, value)) return 'secret';
  if (CLIENT_CALL.test(lead) && !ID.test(value) && !COMMIT.test(value)) return 'API key';
  return kindInSentence(lead, value);
}

export const introducedRule: ChunkRule = (text, start, end, spans) => {
  if ((spans.at(-1)?.end ?? 0) === end) return;
  const from = text[start - 1] === '\\' ? start + 1 : start;
  const chunk = text.slice(from, end);
  const match = MAY_BE_GENERATED.test(chunk) && VALUE.exec(chunk);
  if (!match || !isGeneratedKey(match[1]!)) return;
  const value = match[1]!;
  const at = from + match.index + match[0].indexOf(value);
  const kind = kindAfter(leadOf(text, at), value);
  if (kind) spans.push({ ...secretSpan(kind, at, value), guessed: true });
};
