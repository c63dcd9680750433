// Text that is safe to print, and in which every tool counts the same lines.
const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/;
const CONTROLS = /\r\n?|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;
const CONTROL_PICTURES = 0x2400;

/** Every line break becomes LF, and any other control character its picture, such as ␛. */
export function visible(text: string): string {
  if (!CONTROL.test(text)) return text;
  return text.replace(CONTROLS, (found) => {
    if (found[0] === '\r') return '\n';
    return found < ' ' ? String.fromCharCode(CONTROL_PICTURES + found.charCodeAt(0)) : '\ufffd';
  });
}

/** JSON on one line for any reader, and valid as YAML too. */
export const quote = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function countBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
