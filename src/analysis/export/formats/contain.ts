// Keeps a message's Markdown from reaching beyond the message, without changing a character of it.
// Parsers disagree on odd input, so this lets through only what all of them read alike.

function longestBacktickRun(text: string, least: number): number {
  let longest = 0;
  const needle = '`'.repeat(least);
  for (let start = text.indexOf(needle); start >= 0;) {
    let end = start + least;
    while (text[end] === '`') end++;
    longest = Math.max(longest, end - start);
    start = text.indexOf(needle, end);
  }
  return longest;
}

export function fenced(text: string, language: string = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text, 3) + 1));
  return `${fence}${/^[\w+#-]+$/.test(language) ? language : ''}\n${text}\n${fence}`;
}

export function codeSpan(line: string): string {
  const ticks = '`'.repeat(longestBacktickRun(line, 1) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `\`${line || ' '}\``;
}

/** The headings that exports write. */
const OUR_HEADINGS =
  /^(?:(?:subagent ?)?turn ?\d+\b|subagent \S+-\S|step \d+ t\d+-s\d|(?:human|assistant|delegated task|journal|index) ?(?:·|$))/;

function passesForOurs(heading: string): boolean {
  const words = heading
    .toLowerCase()
    .replace(/\]\([^()]*\)|<[^<>]*>|[^\p{L}\d\s·-]/gu, '')
    .replace(/\s+/g, ' ');
  // A character reference could spell anything.
  return heading.includes('&#') || OUR_HEADINGS.test(words.trim());
}

/** Anything that might open a fence, HTML, a definition or a heading. */
const NOTABLE = /```|~~~|<[a-z!?/]|\]:|^ {0,3}(?:#|[-=]+[ \t]*$)/im;
const FENCE = /^([ \t]*)(`{3,}|~{3,})(.*)$/s;
/** The indentation and markers of the lists and quotes around a line. */
const MARGIN = /^[\s>*+\d.)-]*/;
const FENCE_ON_MARKER = /^[\s*+\d.)-]*[*+.)-][ \t]+(?:```+[^`]*$|~~~)/;
const HTML_BLOCK = /^<(?![a-z][\w+.-]*:\/\/)[a-z!?/]/i;
/** Also the end of a label that began on an earlier line. */
const DEFINITION = /^\[?[^[\]]*\]:/;
const CODE_SPAN = /``.{1,999}?``|`[^`]*`/g;
/** Inline tags that run, load or swallow what follows. Others, such as the `<T>` of a type, are harmless. */
const ACTIVE_TAG =
  /<[a-z][\w-]*[\s/][^<>]*=|<!--|<\/?(?:details|dialog|div|h\d|iframe|math|noscript|object|plaintext|pre|script|select|style|svg|table|template|textarea|title|xmp)(?:[\s/>]|$)/i;

function reachesOut(line: string): boolean {
  const content = line.replace(MARGIN, '');
  return (
    HTML_BLOCK.test(content) ||
    FENCE_ON_MARKER.test(line) ||
    (line.includes(']:') && DEFINITION.test(content.replace(/\\[[\]\\]/g, ''))) ||
    (line.includes('<') && ACTIVE_TAG.test(line.replace(CODE_SPAN, ''))) ||
    (/^ {0,3}#+[ \t]/.test(line) && passesForOurs(line))
  );
}

/**
 * The line that closes a fence left open, which is empty if none is; or undefined if the message is unsafe.
 * An indented fence may or may not lie in a list, and must end in the same place either way.
 */
function closingOf(text: string): string | undefined {
  let open: { indent: string; fence: string } | undefined;
  let paragraph: string[] = [];
  for (const line of text.split('\n')) {
    const [, indent = '', fence, info = ''] = FENCE.exec(line) ?? [];
    const isBlank = /^[ \t]*$/.test(line);
    if (open) {
      if (!isBlank && !line.startsWith(open.indent)) return undefined;
      if (!fence?.startsWith(open.fence) || /[^ \t]/.test(info)) continue;
      if (indent === open.indent || (!open.indent && /^ {1,3}$/.test(indent))) open = undefined;
      else if (open.indent) return undefined;
    } else if (fence && !(fence[0] === '`' && info.includes('`'))) {
      open = { indent, fence };
      paragraph = [];
    } else if (/^ {0,3}[-=]+[ \t]*$/.test(line)) {
      if ([...paragraph, paragraph.join(' ')].some(passesForOurs)) return undefined;
      paragraph = [];
    } else if (isBlank) paragraph = [];
    else if (reachesOut(line)) return undefined;
    else paragraph.push(line);
  }
  return open ? `\n${open.indent}${open.fence}` : '';
}

/**
 * The message as it is, with a fence that it left open closed. One that holds raw HTML, a link definition or
 * a heading like ours goes whole into a fence. `text` has LF line breaks only.
 */
export function contained(text: string): string {
  const closing = NOTABLE.test(text) ? closingOf(text) : '';
  return closing === undefined ? fenced(text, 'markdown') : text + closing;
}
