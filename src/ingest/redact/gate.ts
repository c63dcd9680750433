// The leak gate's matching, for rendered output. It looks only for what cannot be Sessionbook's own markup, and what
// escaping or cutting does not make out of harmless text.
import { mask } from '../../model/mask.ts';
import { chunkFinder } from './chunks.ts';
import { landmarkFinder } from './landmarks.ts';
import { namedPatterns, patternFinder, wordFinder } from './rules/custom.ts';
import { homeSpan, SHARED_FOLDERS } from './rules/homes.ts';
import { isAgentName, isRoute } from './rules/not-homes.ts';
import { PRIVATE_KEY } from './rules/private-keys.ts';
import { tokenRule } from './rules/tokens.ts';
import type { RedactSettings } from './settings.ts';
import { type Finder, matchAt, type Span } from './span.ts';

export interface Leak {
  kind: string;
  line: number;
}

export function lineAt(text: string | Buffer, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Tags that may stand inside a word. Not those for emphasis: they replace signs that the redactor saw. */
const INLINE_TAG = String.raw`</?(?:span|mark|ins|del|a|code|wbr|bdi)\b[^<>]{0,300}>`;
const BLOCK_TAG = String.raw`</?(?:p|div|pre|li|t[dh]|d[dt]|h\d|br|title|summary|body)\b[^<>]{0,300}>`;
/** The redactor saw a word start here too. A bracket or an ellipsis could be the work of a renderer. */
const CLEAR_START = new RegExp(
  String.raw`(?<=(?:^|[ \t\n"'\x60=(:,]|\\[nt]|&quot;|&#39;|^[+-]|\n[+-]|://|${BLOCK_TAG})(?:${INLINE_TAG}){0,8})`,
  'y',
);
/** Not cut short by an ellipsis (as UTF-16 or UTF-8) or by a highlight. */
const CLEAR_END = new RegExp(
  String.raw`(?:${INLINE_TAG}){0,8}(?:$|[\s"'\x60,;)/\\&]|\.(?!\.)|${BLOCK_TAG})`,
  'y',
);

const POSIX_HOME =
  /(?<=([A-Z]:|\/mnt\/[a-z]|))\/(?:(?:home|Users)\/(?<user>[A-Za-z][\w-]{0,63}(?:\.[\w-]{1,63})?)|root(?=\/[\w.]))/y;
/** With as many backslashes after `Users` as before it: one more would be the start of an escape. */
const WINDOWS_HOME = /(?<=([A-Z]:(\\{0,3})))\\Users\\\2(?<user>[A-Za-z][\w-]{0,63}(?:\.[\w-]{1,63})?)/y;

function homeAt(text: string, at: number): Span | undefined {
  const match = matchAt(text[at] === '/' ? POSIX_HOME : WINDOWS_HOME, text, at);
  const user = match?.groups!.user;
  if (!match || (user && SHARED_FOLDERS.some((name) => name.startsWith(user)))) return undefined;
  const [start, end] = [at - match[1]!.length, at + match[0].length];
  // After `://`, only a file URL has a path of this machine.
  if (text[start - 1] === '/' && !text.endsWith('file://', start)) return undefined;
  if (user ? isRoute(text, start, end, user) : isAgentName(text, start)) return undefined;
  return matchAt(CLEAR_END, text, end) ? homeSpan(text, start, end) : undefined;
}

const KEY_BREAK = String.raw`(?:\s|\\+[rn]|<[^<>]{1,200}>){1,12}`;
const KEY = new RegExp(
  String.raw`(?<=(-----BEGIN [A-Z ]{0,12}))PRIVATE KEY-----${KEY_BREAK}((?:M[CHI]|b3Bl)[A-Za-z0-9+/]{56})[\w+/=]*(?:${KEY_BREAK}(?:[\w+/=]{16,200}|[\w+/]{2,15}=+)){0,400}`,
  'y',
);

function keyAt(text: string, at: number): Span | undefined {
  const key = matchAt(KEY, text, at);
  return key
    ? { start: at - key[1]!.length, end: KEY.lastIndex, kind: PRIVATE_KEY, value: key[2]! }
    : undefined;
}

const KEY_LANDMARK = 'PRIVATE KEY-----';
const findLandmarks = landmarkFinder(['/home/', '/Users/', '/root/', '\\Users\\', KEY_LANDMARK]);

const findHomesAndKeys: Finder = (text, spans) =>
  findLandmarks(text, (at, landmark) => {
    const span = (landmark === KEY_LANDMARK ? keyAt : homeAt)(text, at);
    if (span) spans.push(span);
  });

/** Unlike any word of our own markup, and unlike ids, hashes, times and anchors. */
const isDistinctive = (value: string): boolean =>
  /^[\w.@-]{10,200}$/.test(value) && /[\d@]|\..+\./.test(value) && /[a-z]{2}[g-z]|[g-z][a-z]{2}/i.test(value);

/** Starts with fixed text, and matches the same whatever stands around it. */
const isSelfContained = (pattern: string): boolean =>
  /^(?:\\b)?[A-Za-z][\w-]{3}/.test(pattern) && !/[|$]|\(\?[=!<]/.test(pattern);

function distinctiveOnly(find: Finder): Finder {
  return (text, spans) => {
    const found: Span[] = [];
    find(text, found);
    for (const span of found)
      if (isDistinctive(span.value) && matchAt(CLEAR_END, text, span.end)) spans.push(span);
  };
}

type Content = string | Uint8Array;

export interface Gate {
  findLeak(content: Content): Leak | undefined;
  /** Gives a buffer back as it is if it has no leak. */
  maskLeaks(content: Content): Buffer;
}

function bytesOf(content: Content): Buffer {
  if (typeof content === 'string') return Buffer.from(content);
  return Buffer.isBuffer(content) ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
}

/** A download can be longer than any string, so it is read in windows that overlap by more than any match. */
const WINDOW = 64 * 1024 * 1024;
const OVERLAP = 1024 * 1024;

/** `mayBeAllowed` also accepts the start of an allowed value. */
export function createGate(settings: RedactSettings, mayBeAllowed: (value: string) => boolean): Gate {
  const words = settings.words.filter(isDistinctive);
  const custom = namedPatterns(settings)
    .filter(({ pattern }) => isSelfContained(pattern))
    .map(({ name, pattern }) => patternFinder(name, pattern))
    .concat(words.length > 0 ? wordFinder(words) : []);
  const finders = [chunkFinder([tokenRule]), findHomesAndKeys, ...custom.map(distinctiveOnly)];

  function leaksIn(bytes: Buffer): Span[] {
    const leaks: Span[] = [];
    for (let from = 0; from < bytes.length; from += WINDOW) {
      const offset = Math.max(0, from - OVERLAP);
      // All that is looked for is ASCII, so UTF-8 need not be decoded.
      const text = bytes.toString('latin1', offset, from + WINDOW + OVERLAP);
      const spans: Span[] = [];
      for (const find of finders) find(text, spans);
      for (const span of spans) {
        const start = offset + span.start;
        if (start < from || start >= from + WINDOW) continue;
        if (matchAt(CLEAR_START, text, span.start) && !mayBeAllowed(span.value))
          leaks.push({ ...span, start, end: offset + span.end });
      }
    }
    return leaks.sort((a, b) => a.start - b.start);
  }

  return {
    findLeak(content) {
      const bytes = bytesOf(content);
      const [leak] = leaksIn(bytes);
      return leak && { kind: leak.kind, line: lineAt(bytes, leak.start) };
    },
    maskLeaks(content) {
      const bytes = bytesOf(content);
      const leaks = leaksIn(bytes);
      if (leaks.length === 0) return bytes;
      const parts: Buffer[] = [];
      let copied = 0;
      for (const { start, end, kind, replacement = mask(kind) } of leaks) {
        if (start >= copied) parts.push(bytes.subarray(copied, start), Buffer.from(replacement));
        copied = Math.max(copied, end);
      }
      return Buffer.concat([...parts, bytes.subarray(copied)]);
    },
  };
}
