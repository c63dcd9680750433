// The files page as it first loads. src/ui/files/client/start.tsx redraws the list and fills in the history.
import type { JSX } from 'preact';
import type { Overview } from '../../analysis/digest/overview.ts';
import { Sprite } from '../transcript/Glyph.tsx';
import { FileList, type FilesView, PAGE_FILES } from './FileList.tsx';

interface Props {
  view: FilesView;
  overview: Overview;
  /** The address of the worker that highlights diffs. */
  highlighter: string;
}

export function Files({ view, overview, highlighter }: Props): JSX.Element {
  const { t } = view;
  const { files, shardCount } = overview;
  const touched = new Set(files.map(({ project }) => project));
  const projects = [...overview.projects.values()].filter((project) => touched.has(project));
  if (files.length === 0) {
    return (
      <main class="leaf notice">
        <h1>{t('files')}</h1>
        <p>{t('noFiles')}</p>
      </main>
    );
  }
  return (
    <main class="leaf files" data-shards={shardCount} data-highlighter={highlighter}>
      <div class="file-finder">
        <div class="finder-head">
          <h1>{t('files')}</h1>
          <p class="muted" id="count" role="status">
            {view.count('fileCount', files.length)}
          </p>
          <select
            class="field needs-script"
            name="in"
            aria-label={t('project')}
            autocomplete="off"
            hidden={projects.length < 2}
          >
            <option value="">{t('allProjects')}</option>
            {projects.sort().map((project) => (
              <option value={project}>{project}</option>
            ))}
          </select>
          <input
            class="field needs-script"
            type="search"
            name="q"
            placeholder={t('filter')}
            aria-label={t('filter')}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
          />
        </div>
        <noscript>
          <p class="message">{t('needsScript')}</p>
        </noscript>
        <div class="finder-list">
          <div id="file-list">
            <FileList view={view} files={files.slice(0, PAGE_FILES)} />
          </div>
          <button
            type="button"
            class="button next-page needs-script"
            data-more
            hidden={files.length <= PAGE_FILES}
          >
            {t('moreFiles')}
          </button>
        </div>
      </div>
      <Sprite />
      <section id="history" aria-label={t('history')} tabindex={-1} />
    </main>
  );
}
