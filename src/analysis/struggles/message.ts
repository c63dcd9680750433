// The line that says what went wrong, and what is left of it without the particulars.
import { oneLine } from '../../model/conversation.ts';
import { DIAGNOSTIC, keyLinesOf, plainLines } from '../journal/failure.ts';

const MESSAGE_LENGTH = 200;
/** Of a longer output, the cause is near one end. */
const END_LENGTH = 6000;

/** Says only that a package, file or job failed. */
const SUMMARY = /^(?:FAIL\s|ERROR (?:collecting|\S+$)|make\b.*\*\*\*)|exit (?:code|status) \d+\.?$/;

/** The place in the code, or the shell, that an error comes from. */
const SPEAKER =
  /^\s*(?:\S+[:(]\d+[:,]\d+\)?(?::| -) |E {2,}|(?:\S*\b(?:ba|z|da)?sh|\(eval\)):(?: ?(?:line )?\d+:)? )/;

export function commandError(output: string): string {
  const ends =
    output.length > 2 * END_LENGTH ? `${output.slice(0, END_LENGTH)}\n${output.slice(-END_LENGTH)}` : output;
  const diagnostic = plainLines(ends).find((line) =>
    DIAGNOSTIC.test(line.slice(0, MESSAGE_LENGTH).trimStart()),
  );
  const lines = diagnostic ? [diagnostic] : keyLinesOf({ output: ends }, 5);
  return oneLine(
    (lines.find((line) => !SUMMARY.test(line)) ?? lines[0] ?? '').replace(SPEAKER, ''),
    MESSAGE_LENGTH,
  );
}

/** A tool's own error comes first. What follows quotes its input. */
export const toolError = (output: string): string =>
  oneLine(plainLines(output.slice(0, END_LENGTH)).find((line) => line.trim()) ?? '', MESSAGE_LENGTH);

const PARTICULARS: [RegExp, string][] = [
  [SPEAKER, ''],
  [/^command not found: (\S+)$/, '$1: command not found'],
  [/\b[a-z]+:\/\/[^\s'"`]+/g, '<url>'],
  // A scoped package is a name, not a path.
  [/(?<![^\s'"`(=[])(?!@)(?:[A-Z]:)?[^\s'"`:,()\\/[]*[\\/][^\s'"`:,()]*(?::\d+)*/g, '<path>'],
  [
    /(?<![\w./-])[\w-]+(?:\.[\w-]+)*\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|[ch]|cpp|cs|md|txt|json|ya?ml|toml|s?css|html|sh)\b(?::\d+)*/g,
    '<path>',
  ],
  [/\b(?=[\w-]*\d)(?:[\da-f]{6,}(?:-[\da-f]{4,})*|[a-z]+_[A-Za-z\d]{12,})\b/g, '<id>'],
  [/(?<![A-Za-z\d])\d+(?:[.,:]\d+)*/g, '<n>'],
];

export const withoutParticulars = (message: string): string =>
  PARTICULARS.reduce((text, [pattern, mark]) => text.replace(pattern, mark), message);

const FILLER = /<\w+>|\b(?:errors?|fail\w*|command|exit(?:ed)?|code|status|with|m?s|tests?|problems?)\b/gi;

/** Equal for messages of one cause. Undefined for one that names none, such as "1 failing". */
export function errorKey(message: string): string | undefined {
  const plain = withoutParticulars(message)
    .toLowerCase()
    .replace(/^(?:error|fatal): /, '');
  return /\p{L}{2}/u.test(plain.replace(FILLER, '')) ? plain : undefined;
}
