// Loaded when the Changes depth is first shown, with its styles.
import { renderToString } from 'preact-render-to-string';
import { changedFilesOf } from '../../analysis/changes/changed-files.ts';
import { journalOf } from '../../analysis/journal/index.ts';
import { language } from '../frame/client/page.ts';
import { fetchSessionData, fetchTree, ownId } from '../session/client/data.ts';
import { all, announce } from '../session/client/dom.ts';
import { createView } from '../transcript/view.ts';
import css from './changes.css?raw' with { type: 'text' };
import { Changes } from './Changes.tsx';

const styles = new CSSStyleSheet();
styles.replaceSync(css);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

/** Files that the reader has closed stay so when it is drawn again. */
export async function drawChanges(host: HTMLElement): Promise<void> {
  const tree = await fetchTree(ownId());
  const { journal = journalOf(tree) } = await fetchSessionData(ownId());
  const view = createView(tree, { language, root: document.documentElement.dataset.root, whole: true });
  const closed = new Set(all('.changed-file:not([open])', host).map(({ id }) => id));
  host.innerHTML = renderToString(
    <Changes view={view} journal={journal} files={changedFilesOf(tree, journal)} />,
  );
  for (const file of all<HTMLDetailsElement>('.changed-file', host)) file.open = !closed.has(file.id);
  announce(host);
}
