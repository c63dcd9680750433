import * as fc from 'fast-check';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, it } from 'vitest';
import { SessionPage } from '../../../src/ui/session/SessionPage.tsx';
import { Sprite } from '../../../src/ui/transcript/Glyph.tsx';
import { createView } from '../../../src/ui/transcript/view.ts';
import { withHighlighting } from '../../../src/ui/highlight/highlighter.ts';
import { codeOf, paint, type TokenSpan } from '../../../src/ui/highlight/paint.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { textHtml } from '../../../src/ui/markdown/text.ts';
import { tree } from '../../builders.ts';
import { TOUR } from '../../e2e/session-tour.ts';

it('paints inside the markup that is there, across the pieces of a block', () => {
  expect(
    paint(
      ['a<ins>&lt;b</ins>', 'cd'],
      [
        [0, 2, 'x'],
        [4, 5, 'y'],
      ],
    ),
  ).toEqual(['<span class="x">a</span><ins><span class="x">&lt;</span>b</ins>', '<span class="y">c</span>d']);
});

it('never changes the text that it paints', async () => {
  const property = fc.property(
    fc.array(fc.string(), { minLength: 1 }),
    fc.integer({ min: 1, max: 5 }),
    (texts, width) => {
      const spans = Array.from({ length: 30 }, (_, index): TokenSpan => [index * 6, index * 6 + width, 'x']);
      expect(codeOf(paint(texts.map(textHtml), spans))).toBe(texts.join('\n'));
    },
  );
  await fc.assert(property, { seed: 1 });
});

it('renders a file on its own highlighted, uncut, with subagents inline and no link to another page', async () => {
  const [tour, child, grandchild, stray] = TOUR;
  const family = tree(tour!, tree(child!, tree(grandchild!)), tree(stray!));
  const page = await withHighlighting((highlight) =>
    renderToString(
      h(SessionPage, { view: createView(family, { language: 'zh', highlight }), journal: journalOf(family) }),
    ),
  );
  const html = page + renderToString(h(Sprite, {}));
  for (const text of ['<span class="tok-keyword">import</span>', 'entry 1500', 'Found bedrock.', '第 1 轮'])
    expect(html).toContain(text);
  const ids = [...html.matchAll(/ id="([^"]*)"/g)].map(([, id]) => `#${id}`);
  expect(new Set(ids).size).toBe(ids.length);
  const links = [...html.matchAll(/ href="([^"]*)"/g)].map(([, href]) => href!);
  expect(links.filter((href) => !ids.includes(href) && !href.startsWith('https:'))).toEqual([]);
});
