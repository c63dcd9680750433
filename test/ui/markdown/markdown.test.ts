import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { markdownHtml } from '../../../src/ui/markdown/markdown.ts';
import { styleAfter, terminalHtml, terminalLines } from '../../../src/ui/markdown/terminal.ts';
import { clip, textHtml } from '../../../src/ui/markdown/text.ts';

describe('message Markdown', () => {
  it.each([
    ['<script>x</script>', '<p>&lt;script&gt;x&lt;/script&gt;</p>'],
    ['[run](javascript:alert(1))', '<p><a title="javascript:alert(1)">run</a></p>'],
    [
      '![cat](https://a.example/c.png)',
      '<p><a href="https://a.example/c.png" rel="noreferrer nofollow">cat</a></p>',
    ],
    ['# Title', '<h3 class="h1">Title</h3>'],
    ['[note]: kept', '<p>[note]: kept</p>'],
    ['see README.md', '<p>see README.md</p>'],
  ])('renders %s', (source, html) => expect(markdownHtml(source).trim()).toBe(html));

  it('aligns table cells without style attributes', () => {
    expect(markdownHtml('| a |\n|--:|\n| 1 |')).toContain('<td class="right">1</td>');
  });

  it.each(['> ', '- ', '**'])('shows text nested deeply in “%s” as plain text', (marker) => {
    expect(markdownHtml(`${marker.repeat(3000)}core${marker.repeat(3000)}`)).toMatch(
      /^<p class="verbatim">.*core/,
    );
  });

  it('shows a mask as a label, also in code', () => {
    expect(
      markdownHtml('[redacted: JWT] `[redacted: JWT]`\n```\n[redacted: JWT]\n```').match(/class="mask"/g),
    ).toHaveLength(3);
  });

  it('never lets text become an element or attribute of its own', async () => {
    const pieces = [
      '<img src=x>',
      '"',
      '](',
      '[',
      '![',
      ')',
      '`',
      '```',
      '\n',
      '|',
      'javascript:',
      'http://a',
      ' ',
      '\x1b[31m',
      '\0',
      '&#27;',
    ];
    const sources = fc
      .array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' })
      .map((parts) => parts.join(''));
    const forbidden = /<img|href="(?!http)|<[^>]* (?:src|style)="|[\0\x1b]/;
    await fc.assert(
      fc.property(sources, (source) => !forbidden.test(markdownHtml(source))),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('terminal output', () => {
  it('turns colours of every depth into theme classes', () => {
    expect(terminalHtml('\x1b[1;31m<a\x1b[0m \x1b[38;2;10;200;20mb\x1b[38;5;21mc')).toBe(
      '<span class="ansi-red ansi-bold">&lt;a</span> <span class="ansi-green">b</span><span class="ansi-blue">c</span>',
    );
  });

  it('keeps the last state of a redrawn line', () => {
    expect(terminalLines('10%\r50%\r100%\r\ndone\r\n')).toEqual(['100%', 'done']);
  });

  it('carries a colour over folded lines', () => {
    expect(styleAfter(['\x1b[31ma', 'b', 'c'], 2)).toBe('\x1b[31m');
  });

  it('drops other escapes and control characters', () => {
    expect(textHtml('\x1b]0;title\x07a\x1b[2K\x1b(Bb\x07\0\tc')).toBe('ab\tc');
  });
});

it('clips neither a mask nor a surrogate pair', () => {
  expect([clip('a [redacted: JWT] b c', 5), clip('a😀b', 2)]).toEqual(['a [redacted: JWT]…', 'a…']);
});
