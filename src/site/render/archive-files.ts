import { setImmediate } from 'node:timers/promises';
import { accentCss, accentPath } from '../../ui/frame/accent.ts';
import { listedOf } from '../../analysis/digest/digest.ts';
import type { StoreReader } from '../../archive/catalog/reader.ts';
import type { Overview } from '../../analysis/digest/overview.ts';
import { KNOWN_ERRORS_PATH, ledgerPath, monthOf } from '../../analysis/report/ledger.ts';
import { knownErrorsOf } from '../../analysis/struggles/known.ts';
import { strugglesOf } from '../../analysis/struggles/struggles.ts';
import { ROWS_PATH } from '../../analysis/digest/rows.ts';
import { LOOK_PATH, lookOf } from '../../ui/html-export/kit.ts';
import { writeLlmsText } from '../../analysis/export/llms.ts';
import { FILE_INDEX_PATH, packIndex, shardsOf } from '../../analysis/digest/shards.ts';
import type { DeferredFile, OutputFile, Site } from '../../ui/frame/site-context.ts';
import { renderPage } from './render-page.ts';

const json = (path: string, data: unknown): OutputFile => ({ path, content: JSON.stringify(data) });

function ledgerFiles({ ledger, digests }: Overview): DeferredFile[] {
  const keys = new Map(digests.map(({ summary, key }) => [summary.id, key]));
  return [...Map.groupBy(ledger, ({ day }) => monthOf(day))].map(([month, entries]) => ({
    path: ledgerPath(month),
    key: entries.map(({ session }) => keys.get(session.id)).join(),
    write: () => JSON.stringify(entries.map((entry) => ({ ...entry, milestones: undefined }))),
  }));
}

/** The archive-wide pages and data. They are made on every build that changes anything, so they must be quick. */
export async function renderArchive(
  site: Site,
  store: StoreReader,
  base: string,
): Promise<(OutputFile | DeferredFile)[]> {
  const { digests, overview } = store;
  async function page(route: string): Promise<OutputFile> {
    // Pagefind's processes wait for this thread to feed them.
    await setImmediate();
    return { path: `${route}index.html`, content: await renderPage(route, { site, store }) };
  }
  // A project's page shows nothing of the others.
  const byProject = Map.groupBy(overview.digests, ({ summary }) => summary.project);
  const projectPages = [...overview.projects].map(([slug, project]): DeferredFile => ({
    path: `projects/${slug}/index.html`,
    key: String(byProject.get(project)?.map(({ key }) => key)),
    write: () => renderPage(`projects/${slug}/`, { site, store }),
  }));
  const routes = ['', 'all/', 'files/', 'insights/', 'search/', 'projects/'];
  return [
    json('sessions.json', {
      schema: 'sessionbook.sessions/1',
      sessions: digests.map(({ summary }) => summary),
    }),
    json(ROWS_PATH, overview.rows),
    json(LOOK_PATH, lookOf(site)),
    { path: 'llms.txt', content: writeLlmsText(site.title, digests) },
    json(FILE_INDEX_PATH, packIndex(overview.files)),
    ...shardsOf(listedOf(digests), overview.shardCount).map(({ path, key, sources }) => ({
      path,
      key,
      write: () => JSON.stringify(sources()),
    })),
    json(KNOWN_ERRORS_PATH, knownErrorsOf(strugglesOf(overview.ledger), site.language)),
    ...ledgerFiles(overview),
    ...(site.accent ? [{ path: accentPath(site.accent), content: accentCss(site.accent) }] : []),
    ...projectPages,
    ...(await Array.fromAsync(routes, page)),
    // A host shows this page at any address, so its links alone cannot be relative.
    { path: '404.html', content: await renderPage('not-found', { site, root: base }) },
  ];
}
