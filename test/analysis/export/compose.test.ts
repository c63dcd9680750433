import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import {
  code,
  fence,
  heading,
  item,
  joined,
  link,
  list,
  markdown,
  paragraph,
  strong,
  table,
} from '../../../src/analysis/export/compose.ts';

it('leaves out what is absent, and aligns numbers', () => {
  expect(
    markdown(
      heading(2, 'Files'),
      false,
      list([]),
      table(['None'], []),
      paragraph(joined(' · ', [strong('Done'), undefined, [false], 0, code('a.ts')])),
      list([item(link('sessions/a/#t1', 'One'), list([item(link('javascript:go(/x/)', 'Two'))]))]),
      table(['File', 'Lines'], [[code('a|b'), 3]]),
    ),
  ).toBe(
    '## Files\n\n**Done** · 0 · `a.ts`\n\n- [One](sessions/a/#t1)\n  - Two\n\n| File | Lines |\n| - | -: |\n| `a\\|b` | 3 |\n',
  );
});

it('keeps any text text, as another parser reads it', async () => {
  const parser = new MarkdownIt({ html: true });
  const pieces = [...'#*_`~|\\[]()!<>&;-+=: \n\ra1.', '```', '<b>', '&amp;', '\x1b[1m', 'http://a.b', '    '];
  const write = (text) =>
    markdown(
      heading(1, text),
      paragraph(text, ' ', code(text)),
      list([item(text)]),
      table(['A'], [[text]]),
      fence(text),
    );
  const shapeOf = (text) =>
    parser
      .parse(write(text), {})
      .flatMap(({ type, children }) => [type, ...(children ?? []).map((child) => child.type)])
      .filter((type) => type !== 'text');
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), (chosen) => {
      expect(shapeOf(`${chosen.join('')}x`)).toEqual(shapeOf('x'));
    }),
    { seed: 1, numRuns: 300 },
  );
});
