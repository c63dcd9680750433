// Log text for Markdown that is posted to a code host or a chat.
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';
import { code, type Inline } from './compose.ts';

/** A span that its writer marked as code, or any other word. */
const WORDS = /(`[^`]+`(?=[.,:;)]*(?:\s|$))|\S+)/;
/** A code host turns these into mentions and references, whatever is escaped, unless they are code. */
const LIVE = /@|[#!]\d|\bgh-\d|:\/\/|\bwww\./i;

function inertWord(word: string): Inline {
  if (/^`[^`]+`$/.test(word)) return code(word.slice(1, -1));
  const [, before, core = word, after] = /^(\(?)(.+?)([.,:;)]{0,3})$/.exec(word) ?? [];
  return LIVE.test(word) ? [before, code(core), after] : word;
}

/** Log text that can neither notify anyone nor close an issue. */
export const inert = (text: string): Inline => withoutTerminalCodes(text).split(WORDS).map(inertWord);
