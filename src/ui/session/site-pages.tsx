import { renderToString } from 'preact-render-to-string';
import type { SessionInput, Site } from '../frame/site-context.ts';
import type { HtmlHolder } from './held.ts';
import { createView } from '../transcript/view.ts';
import { paginate } from './paginate.tsx';
import { PartPage } from './PartPage.tsx';
import { SessionPage } from './SessionPage.tsx';

/** The body of a session's page on the site, and of each of its parts in order. */
export function sessionBodies(
  site: Site,
  root: string,
  { tree, journal, ancestors }: SessionInput,
  held: HtmlHolder,
): { body: string; parts: string[] } {
  const { chunks, ...placed } = paginate(createView(tree, { language: site.language, root }), held);
  const highlighter = root + site.assets['highlighter.js'];
  const body = renderToString(
    <SessionPage
      {...placed}
      journal={journal}
      ancestors={ancestors}
      hasSearch={site.hasSearch}
      highlighter={highlighter}
      pauseCeiling={site.pauseCeiling}
    />,
  );
  const parts = [...Map.groupBy(chunks, ({ part }) => part).values()];
  return { body, parts: parts.map((part) => renderToString(<PartPage view={placed.view} chunks={part} />)) };
}
