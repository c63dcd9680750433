// Text as a reader will see it. Colour codes and escapes can stand inside a secret and vanish on the page.
import { type Finder, matchAt, type Span } from './span.ts';

const HIDDEN = [
  String.raw`(?:\x1b|\\{1,4}(?:u001[bB]|x1[bB]|033|e))\[[\d;:?]{0,40}[A-Za-z]`,
  String.raw`\x1b(?:\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[ -/]{1,4}[0-~])`,
  String.raw`[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200d\u2060\ufeff]`,
  String.raw`\\{1,4}(?=[_/-])`,
  String.raw`&#(\d{1,7}|[xX][\da-fA-F]{1,6});`,
  '&(sol|bsol|lowbar|UnderBar|period);',
].join('|');
const NAMED: Record<string, string> = { sol: '/', bsol: '\\', lowbar: '_', UnderBar: '_', period: '.' };
const IN_TEXT = new RegExp(HIDDEN, 'g');
const IN_DIFF = new RegExp(`${HIDDEN}|(?<![^\\n])[ +-]`, 'g');
const INVISIBLE = /[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200d\u2060\ufeff]/;
const HIDDEN_HERE = new RegExp(HIDDEN, 'y');

/** Looks for what each of them starts with, which is faster. */
function hidesAny(text: string): boolean {
  for (const sign of '\\&')
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1))
      if (matchAt(HIDDEN_HERE, text, at)) return true;
  return INVISIBLE.test(text);
}

function shownFor([, code, name]: RegExpExecArray): string {
  if (code) return String.fromCharCode(Number(code.replace(/^x/i, '0x')));
  return name ? NAMED[name]! : '';
}

/** Runs `find` on the visible text, if that differs, and gives its spans their places in `text`. */
export function findInVisible(find: Finder, text: string, withoutSigns: boolean, spans: Span[]): void {
  const hidden = withoutSigns ? IN_DIFF : IN_TEXT;
  if (!(withoutSigns ? text.search(hidden) >= 0 : hidesAny(text))) return;
  const origins = new Uint32Array(text.length + 1);
  const parts: string[] = [];
  let length = 0;
  let from = 0;
  const copyTo = (end: number): void => {
    parts.push(text.slice(from, end));
    while (from < end) origins[length++] = from++;
  };
  const ends = new Map<number, number>();
  for (const match of text.matchAll(hidden)) {
    copyTo(match.index);
    from += match[0].length;
    const shown = shownFor(match);
    if (!shown) continue;
    parts.push(shown);
    ends.set(length, from);
    origins[length++] = match.index;
  }
  copyTo(text.length);

  const found: Span[] = [];
  find(parts.join(''), found);
  for (const span of found) {
    const last = span.end - 1;
    spans.push({ ...span, start: origins[span.start]!, end: ends.get(last) ?? origins[last]! + 1 });
  }
}
