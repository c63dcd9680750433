import type { JSX } from 'preact';
import { Sprite } from '../transcript/Glyph.tsx';
import { markup, words } from '../transcript/text.tsx';
import type { View } from '../transcript/view.ts';
import { pageWords } from './page.ts';
import type { Chunk } from './paginate.tsx';

/** A page for readers without scripts. For the others, the session's page takes its chunks from here. */
export function PartPage({ view, chunks }: { view: View; chunks: Chunk[] }): JSX.Element {
  const t = pageWords(view);
  return (
    <main class="part">
      <Sprite />
      <nav class="breadcrumb" aria-label={t('backToSession')}>
        <a href="./">{t('backToSession')}</a>
      </nav>
      <h1>{words(view.tree.session.title)}</h1>
      {chunks.map(({ key, heading, html, next }) => (
        <div class="transcript" id={key}>
          {heading && <h2>{heading}</h2>}
          <div data-fills={key} {...markup(html)} />
          <p class="more">
            <a href={next}>{t(next.startsWith('./') ? 'backToSession' : 'continue')}</a>
          </p>
        </div>
      ))}
    </main>
  );
}
