// Log text as HTML: escaped, without control characters, and with masks as labels.
import { MASK_PATTERN, MASK_START } from '../../model/mask.ts';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (char) => ENTITIES[char]!);

const CONTROL = /[\0-\b\v-\x1f\x7f-\x9f]/;
const CONTROLS = new RegExp(CONTROL, 'g');

/** Without terminal escape sequences and control characters; tabs and line feeds stay. */
export const printable = (text: string): string =>
  CONTROL.test(text) ? withoutTerminalCodes(text).replace(CONTROLS, '') : text;

/** The label shows only the kind, but reads aloud and copies as the whole mask. */
const LABEL = `<span class="mask"><i>${MASK_START}</i>$1<i>]</i></span>`;

export function textHtml(text: string): string {
  const html = escapeHtml(printable(text));
  return html.includes(MASK_START) ? html.replace(MASK_PATTERN, LABEL) : html;
}

/** At most about `length` characters, never ending inside a mask or a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const maskStart = text.lastIndexOf(MASK_START, length);
  const end =
    maskStart < 0 ? length : Math.max(length, text.slice(0, maskStart + 80).indexOf(']', maskStart) + 1);
  return `${text.slice(0, end).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Only these may become links. */
export const isWebUrl = (url: string): boolean => /^(?:https?:\/\/|mailto:)/i.test(url);
