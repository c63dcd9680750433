import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import type { Entry } from '../../../src/model/turn.ts';
import { TurnView } from '../../../src/ui/transcript/TurnView.tsx';
import { createView } from '../../../src/ui/transcript/view.ts';
import { prompt, session, shell, step, text, tree, turn } from '../../builders.ts';

function draw(entries: Entry[], language: 'en' | 'zh' = 'en') {
  const root = session([turn(entries)]);
  const view = createView(tree(root), { language, root: '' });
  return renderToString(h(TurnView, { view, turn: root.turns[0]! }));
}

test('a turn that ends with the compaction that replaced it has one label, and stays in context', () => {
  const superseded = { superseded: true } as const;
  const html = draw([
    prompt('Go', superseded),
    step([shell('make')], superseded),
    step([text('Done')], superseded),
    { type: 'compaction', summary: 'Built' },
  ]);
  expect(html.match(/Superseded/g)).toHaveLength(1);
  expect(html).not.toMatch(/<section[^>]*data-out/);
});

test('a gap and a failed compaction are named in the page’s language', () => {
  const html = draw(
    [
      { type: 'gap', cause: 'The line is not a JSON object' },
      { type: 'compaction', summary: '', error: '' },
    ],
    'zh',
  );
  const summaries = html.match(/<summary>.*?<\/summary>/g)!.map((each) => each.replace(/<[^>]*>/g, ''));
  expect(summaries).toEqual(['部分日志无法读取', expect.stringContaining('失败')]);
});
