// A session's page on the site. It holds what is read first; a slot stands for each thing that the browser draws.
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import type { SessionInput, Site } from '../frame/site-context.ts';
import { spriteFor } from '../transcript/Glyph.tsx';
import { markup } from '../transcript/text.tsx';
import { TurnView } from '../transcript/TurnView.tsx';
import { createView, type TranscriptView } from '../transcript/view.ts';
import { pageWords, type PlaceList } from './page.ts';
import { type TurnBatch, type DataLayout, planOf } from './plan.ts';
import { SessionPage } from './SessionPage.tsx';

/** Characters of text, which is what weighs once gzipped. A conversation that is not whole is a few screens. */
const CONVERSATION = { whole: 100_000, start: 30_000 };
/** The most rows, and characters of their HTML, that the page holds of each list. */
const LISTS = { outline: { rows: 1000, length: 300_000 }, journal: { rows: 100, length: 220_000 } };

/** Without scripts it leads to the whole transcript. */
const slot = (kind: string, label: string, turns?: Pick<TurnBatch, 'from' | 'to'>): JSX.Element => (
  <a class="more" data-slot={kind} data-from={turns?.from} data-to={turns?.to} href="session.md">
    {label}
  </a>
);

/** The HTML of all turns, or of the first few. */
function firstTurns(view: TranscriptView): string[] {
  const work = slot('work', pageWords(view)('showSteps'));
  const turns: string[] = [];
  const textLengths: number[] = [];
  let htmlLength = 0;
  for (const turn of view.tree.session.turns) {
    turns.push(renderToString(<TurnView view={view} turn={turn} work={work} />));
    // Most conversations are short even with their tags, and need no counting.
    if ((htmlLength += turns.at(-1)!.length) <= CONVERSATION.whole) continue;
    for (const html of turns.slice(textLengths.length))
      textLengths.push((textLengths.at(-1) ?? 0) + html.replace(/<[^>]*>/g, '').length);
    if (textLengths.at(-1)! > CONVERSATION.whole)
      return turns.slice(0, textLengths.findIndex((length) => length > CONVERSATION.start) || 1);
  }
  return turns;
}

function Turns({ view, layout }: { view: TranscriptView; layout: DataLayout }): JSX.Element {
  const t = pageWords(view);
  const first = firstTurns(view);
  const plan = planOf(view, layout, first.length);
  const next = view.tree.session.turns[first.length]?.number ?? Infinity;
  const slots = plan.batches
    .filter(({ to }) => to >= next)
    .map(({ from, to }) => ({ from: Math.max(from, next), to }))
    .map((turns) => renderToString(slot('turns', t('continueAt', { number: turns.from }), turns)));
  return <div class="turns" data-plan={JSON.stringify(plan)} {...markup([...first, ...slots].join(''))} />;
}

const placeFirstRows =
  (view: TranscriptView): PlaceList =>
  (list, count, rows) => {
    const most = LISTS[list];
    const rendered = (length: number): string => renderToString(rows(0, length));
    let kept = Math.min(count, most.rows);
    let html = rendered(kept);
    while (html.length > most.length && kept > 1) html = rendered((kept >>= 1));
    const rest = kept < count && slot(list, pageWords(view)('continue'), { from: kept, to: count });
    return [<div {...markup(html)} />, rest];
  };

/** Everything below the bar. */
export function sessionBody(site: Site, root: string, input: SessionInput, layout: DataLayout): string {
  const view = createView(input.tree, { language: site.language, root });
  const body = renderToString(
    <SessionPage
      view={view}
      journal={input.journal}
      ancestors={input.ancestors}
      backlinks={input.backlinks}
      snags={input.snags}
      hasSearch={site.hasSearch}
      highlighter={root + site.assets['highlighter.js']}
      pauseCeiling={site.pauseCeiling}
      turns={<Turns view={view} layout={layout} />}
      placeList={placeFirstRows(view)}
      sheet={slot('sheet', pageWords(view)('details'))}
    />,
  );
  return spriteFor(body) + body;
}
