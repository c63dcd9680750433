// Small things that several archive-wide pages show.
import type { JSX } from 'preact';
import type { ARCHIVE } from '../../model/words/index.ts';
import type { PageView } from './view.ts';

export type SharedView = PageView<keyof typeof ARCHIVE.en>;

export function LineCounts({
  view,
  added,
  removed,
}: {
  view: SharedView;
  added: number;
  removed: number;
}): JSX.Element {
  const counts = { added: view.format.number(added), removed: view.format.number(removed) };
  return (
    <span class="line-counts" role="img" aria-label={view.t('lines', counts)}>
      <span class="good">+{counts.added}</span> <span class="bad">−{counts.removed}</span>
    </span>
  );
}

/** When space is short the folder is cut first, so that the file's name stays whole. */
export function ShortPath({ path }: { path: string }): JSX.Element {
  const cut = path.lastIndexOf('/') + 1;
  return (
    <code class="short-path" title={path}>
      <span>{path.slice(0, cut)}</span>
      <span>{path.slice(cut)}</span>
    </code>
  );
}

export function LoadFailed({ view, retry }: { view: SharedView; retry: () => void }): JSX.Element {
  return (
    <p class="message" role="alert">
      {view.t('loadFailed')}
      <button type="button" class="button" onClick={retry}>
        {view.t('retry')}
      </button>
      <a href={`${view.root}all/`}>{view.t('allSessions')}</a>
    </p>
  );
}
