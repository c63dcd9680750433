// The files page. In its address, `q` and `in` narrow the list, `path` and `project` name a file, and
// `show` says which kinds of history to show. With no file named, the first of the list is shown.
import type { JSX } from 'preact';
import { FileList, type FileName, PAGE_FILES } from '../FileList.tsx';
import { defaultKinds, History } from '../History.tsx';
import { LoadFailed } from '../../frame/parts.tsx';
import { viewOf } from '../../frame/view.ts';
import { type FileEntry, findFiles, indexFiles } from '../../../analysis/digest/file-index.ts';
import { type FileEvent, fileHistory, type HistorySource } from '../../../analysis/digest/history.ts';
import { queryString } from '../../../analysis/digest/names.ts';
import { FILE_INDEX_PATH, shardPath, unpackIndex } from '../../../analysis/digest/shards.ts';
import { FILES } from '../../../model/words/index.ts';
import { draw, element, followedLink, loadJson, registerRowKeys } from '../../frame/client/lists.ts';
import { language } from '../../frame/client/page.ts';

const view = viewOf(FILES, language, '../');
const page = element('.files');
const list = element('#file-list');
const pane = element('#history');
const filter = element<HTMLInputElement>('.files [name="q"]');
const projectFilter = element<HTMLSelectElement>('.files [name="in"]');

let index: FileEntry[] | undefined;
let shown = PAGE_FILES;

const loadShard = (path: string): Promise<HistorySource[]> =>
  loadJson(shardPath(path, Number(page.dataset.shards)));
const loadIndex = async (): Promise<FileEntry[]> => (index ??= unpackIndex(await loadJson(FILE_INDEX_PATH)));
const showDetail = async (event: FileEvent, container: HTMLElement): Promise<void> =>
  (await import('./detail.tsx')).showDetail(event, view.root, container);
const explain = async (event: FileEvent): Promise<string | undefined> =>
  (await import('./explanation.ts')).explain(event);

function addressWith(changes: Record<string, string | undefined>): string {
  const values = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  const query = queryString(
    Object.entries(values).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );
  return location.pathname + query;
}

const NO_FILE = { path: undefined, project: undefined, show: undefined };

function fileOf(link: HTMLAnchorElement): FileName {
  const query = new URLSearchParams(link.search);
  return { path: query.get('path') ?? '', project: query.get('project') ?? '' };
}

/** Needs only that file's shard. Undefined unless the address names exactly one file. */
async function namedFile(query: URLSearchParams): Promise<FileName | undefined> {
  const [path, project] = [query.get('path'), query.get('project')];
  if (!path) return undefined;
  const [file, rival] = indexFiles(await loadShard(path)).filter(
    (each) => each.path === path && (!project || each.project === project),
  );
  return rival ? undefined : file;
}

interface FileLookup {
  /** Absent while the list in the page's HTML is still the right one. */
  files?: FileEntry[];
  file?: FileName;
  isNamed: boolean;
  words: string;
  project: string;
}

async function find(query: URLSearchParams): Promise<FileLookup> {
  const named = await namedFile(query);
  // A path that names no file, or one in each of several projects, is taken as something to look for.
  const words = query.get('q') ?? ((!named && query.get('path')) || '');
  const project = query.get('in') ?? ((!named && query.get('project')) || '');
  if (!index && !words && !project && shown === PAGE_FILES)
    return { file: named ?? fileOf(element('#file-list a')), isNamed: Boolean(named), words, project };
  const all = await loadIndex();
  const files = findFiles(project ? all.filter((file) => file.project === project) : all, words);
  return {
    files,
    file: named ?? files[0],
    isNamed: Boolean(named) || (query.has('path') && files.length === 1),
    words,
    project,
  };
}

function NoMatch({ words, project }: FileLookup): JSX.Element {
  return (
    <div class="nothing">
      <p>{view.t('noMatch', { query: words })}</p>
      {project && (
        <a href={addressWith({ ...NO_FILE, in: undefined, q: words })} data-query>
          {view.t('inAllProjects')}
        </a>
      )}
    </div>
  );
}

function drawList(finding: FileLookup): void {
  const { files, file, words, project } = finding;
  if (document.activeElement !== filter) filter.value = words;
  projectFilter.value = project;
  if (files) {
    draw(
      files.length > 0 ? <FileList view={view} files={files.slice(0, shown)} /> : <NoMatch {...finding} />,
      list,
    );
    element('#count').textContent = view.count('fileCount', files.length);
    element('[data-more]').hidden = files.length <= shown;
  }
  for (const link of list.querySelectorAll<HTMLAnchorElement>('[data-row]')) {
    const { path, project: owner } = fileOf(link);
    link.ariaCurrent = path === file?.path && owner === file.project ? 'true' : null;
  }
}

async function update(): Promise<void> {
  const { search } = location;
  const query = new URLSearchParams(search);
  try {
    const finding = await find(query);
    if (search !== location.search) return;
    const { file, isNamed } = finding;
    drawList(finding);
    const events = file ? fileHistory(await loadShard(file.path), file.project, file.path) : [];
    if (search !== location.search) return;
    page.toggleAttribute('data-named', isNamed);
    const kinds = query.get('show')?.split(' ') ?? defaultKinds(events);
    const props = { view, events, kinds, showDetail, explain, back: addressWith(NO_FILE) };
    draw(file && <History key={`${file.project}\n${file.path}`} file={file} {...props} />, pane);
  } catch {
    page.toggleAttribute('data-named', true);
    draw(<LoadFailed view={view} retry={update} />, pane);
  }
}

function go(address: string, how: 'pushState' | 'replaceState'): Promise<void> {
  history[how](null, '', address);
  return update();
}

function onInput({ target }: Event): void {
  if ((target as HTMLInputElement).name === 'show') {
    const kinds = [...pane.querySelectorAll<HTMLInputElement>('[name="show"]:checked')].map(
      ({ value }) => value,
    );
    return void go(addressWith({ show: kinds.join(' ') }), 'replaceState');
  }
  shown = PAGE_FILES;
  element('.finder-list').scrollTop = 0;
  const leavesFile = new URLSearchParams(location.search).has('path');
  const address = addressWith({
    ...NO_FILE,
    q: filter.value || undefined,
    in: projectFilter.value || undefined,
  });
  void go(address, leavesFile ? 'pushState' : 'replaceState');
}

async function onClick(event: MouseEvent): Promise<void> {
  const link = followedLink(event, '[data-row], [data-query]');
  if (!link) return;
  event.preventDefault();
  const narrowing = { q: filter.value || undefined, in: projectFilter.value || undefined };
  await go(
    link.matches('[data-row]') ? addressWith({ ...NO_FILE, ...narrowing, ...fileOf(link) }) : link.href,
    'pushState',
  );
  scrollTo(0, 0);
  // On a phone, the list and the history take each other's place.
  if (!link.offsetParent) (pane.offsetParent ? pane : element('#content')).focus({ preventScroll: true });
}

function onFilterKey(event: KeyboardEvent): void {
  const first = list.querySelector<HTMLElement>('[data-row]');
  if (event.isComposing || !first || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
  event.preventDefault();
  first.focus();
  if (event.key === 'Enter') first.click();
}

export function startFiles(): void {
  page.addEventListener('input', onInput);
  page.addEventListener('click', onClick);
  filter.addEventListener('keydown', onFilterKey);
  element('[data-more]').addEventListener('click', () => {
    shown += PAGE_FILES;
    void update();
  });
  addEventListener('popstate', () => {
    filter.blur();
    void update();
  });
  registerRowKeys(view.t('nextRow'));
  void update();
}
