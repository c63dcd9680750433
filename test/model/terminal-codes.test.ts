import { expect, it } from 'vitest';
import { keyLinesOf } from '../../src/analysis/journal/failure.ts';
import { cleanText } from '../../src/analysis/search/passages.ts';
import { oneLine } from '../../src/model/conversation.ts';
import { printable } from '../../src/ui/markdown/text.ts';

it.each([
  '\x1b[31merror\x1b(B\x1b[m here',
  '\x1b]8;;https://example.com\x1b\\error\x1b]8;;\x1b\\ here',
  '\x1b]0;title\x07\x1b[?25l\x1b[38:5:9merror\x1b[K here\x1b=',
])('journals, titles, search and pages all read %j as its words', (output) => {
  const read = [keyLinesOf({ output })[0], oneLine(output, 80), cleanText(output), printable(output)];
  expect(new Set(read)).toEqual(new Set(['error here']));
});
