/** Colours and cursor moves; hyperlinks and window titles; and short escapes, such as the `\e(B` of `tput sgr0`. */
const TERMINAL_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])/g;

export const withoutTerminalCodes = (text: string): string =>
  text.includes('\x1b') ? text.replace(TERMINAL_CODES, '') : text;
