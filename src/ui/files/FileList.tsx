import type { JSX } from 'preact';
import type { FileEntry } from '../../analysis/digest/file-index.ts';
import { queryString } from '../../analysis/digest/names.ts';
import { dayOf } from '../../analysis/digest/rows.ts';
import type { FILES } from '../../model/words/index.ts';
import { ShortPath } from '../frame/parts.tsx';
import type { PageView } from '../frame/view.ts';

export type FilesView = PageView<keyof typeof FILES.en>;
export type FileName = Pick<FileEntry, 'project' | 'path'>;

export const PAGE_FILES = 50;

export function FileList({ view, files }: { view: FilesView; files: FileEntry[] }): JSX.Element {
  return (
    <ul class="file-list">
      {files.map(({ project, path, changes, time }) => (
        <li key={`${project}\n${path}`}>
          <a href={queryString({ path, project })} data-row>
            <ShortPath path={path} />
            <span class="dotted">
              <span>{project}</span>
              <span>{changes > 0 ? view.count('changeCount', changes) : view.t('unchanged')}</span>
              {time > 0 && <span>{view.date(dayOf(time), 'full')}</span>}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
