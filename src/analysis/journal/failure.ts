// The few lines of an output that say what went wrong.
import { oneLine } from '../../model/conversation.ts';
import type { ToolCall } from '../../model/step.ts';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';

/** Terminal output without colours; a line that was redrawn counts once for each drawing. */
export const plainLines = (output: string): string[] => withoutTerminalCodes(output).split(/\r\n?|\n/);

/** Names a failed test, or states an error. */
const CAUSE =
  /^(?:FAIL(?:ED)?\b.*\S|--- FAIL:|not ok \d|[✗✘✖×●] (?!failing tests)|E {2,}\S|ERROR[: ]|fatal:|panic:|Caused by:)|\b\w*(?:Error|Exception)(?: \[\w+\])?: |\berror(?:\[\w+\]| [A-Z]+\d+)?: |panicked at|command not found|No such file or directory|Permission denied/;
/** A compiler's or a linter's `file:line:column: text`. */
export const DIAGNOSTIC = /^\S+[:(]\d+[:,]\d+\)?(?::| -) (?!warning|note)\S/;
const SYMPTOM = /\b(?:errors?|fail(?:ed|ing|ure)?|cannot|could not|unable to|denied|timed out)\b|错误|失败/i;
const NOISE = /^(?:at |[✓✔√] |ok |PASS\b|npm (?:ERR!|error) (?:A complete log|code|errno))/;
const LINE_LENGTH = 200;

/** Up to `most` lines, in their own order. With nothing better to go by, the output's last lines. */
export function keyLinesOf({ output }: Pick<ToolCall, 'output'>, most: number = 3): string[] {
  const lines = plainLines(output)
    .map((line) => line.trimStart().slice(0, LINE_LENGTH * 2))
    .filter((line) => /[\p{L}\d]/u.test(line) && !NOISE.test(line));
  const matching = (...patterns: RegExp[]): string[] | undefined => {
    const found = [...new Set(lines.filter((line) => patterns.some((pattern) => pattern.test(line))))];
    return found.length > 0 ? found.slice(0, most) : undefined;
  };
  return (matching(CAUSE, DIAGNOSTIC) ?? matching(SYMPTOM) ?? lines.slice(-most)).map((line) =>
    oneLine(line, LINE_LENGTH),
  );
}
