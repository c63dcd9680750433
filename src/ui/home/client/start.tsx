// The home page: its address is its state. The rows load only once someone filters, sorts or scrolls far.
import { LoadFailed } from '../../frame/parts.tsx';
import { viewOf } from '../../frame/view.ts';
import { Facets, type HomeProps } from '../Facets.tsx';
import { countLine, Results } from '../Results.tsx';
import { PAGE_ROWS } from '../Rows.tsx';
import { select } from '../../../analysis/digest/filter.ts';
import { queryString } from '../../../analysis/digest/names.ts';
import { type Row, ROWS_PATH } from '../../../analysis/digest/rows.ts';
import { HOME } from '../../../model/words/index.ts';
import { draw, element, followedLink, loadJson, registerRowKeys } from '../../frame/client/lists.ts';
import { language } from '../../frame/client/page.ts';

const view = viewOf(HOME, language, './');
const results = element('#results');
const sheet = element<HTMLDialogElement>('.filter-sheet');

let props: HomeProps | undefined;
let shown = PAGE_ROWS;

const nearEnd = new IntersectionObserver(
  (entries) => entries.some(({ isIntersecting }) => isIntersecting) && showMore(),
  { rootMargin: '800px' },
);

function watchEnd(): void {
  nearEnd.disconnect();
  const more = results.querySelector('[data-more]');
  if (more) nearEnd.observe(more);
}

function drawResults(): void {
  if (props) draw(<Results {...props} shown={shown} />, results);
  watchEnd();
}

async function update(): Promise<void> {
  try {
    const all = await loadJson<Row[]>(ROWS_PATH);
    props = { view, all, selection: select(all, new URLSearchParams(location.search)) };
  } catch {
    return draw(<LoadFailed view={view} retry={update} />, results);
  } finally {
    results.ariaBusy = null;
  }
  draw(<Facets {...props} />, element('#facets'));
  for (const folded of document.querySelectorAll<HTMLDetailsElement>('#facets details:has(:checked)'))
    folded.open = true;
  element('#count').textContent = countLine(props);
  drawResults();
}

function showMore(): void {
  shown += PAGE_ROWS;
  if (props) drawResults();
  else void update();
}

function fillFields(): void {
  const query = new URLSearchParams(location.search);
  for (const name of ['q', 'from', 'to', 'sort'])
    element<HTMLInputElement>(`.home [name="${name}"]`).value = query.get(name) ?? '';
  element<HTMLSelectElement>('.home [name="sort"]').value ||= 'newest';
}

function rememberPlace(): void {
  history.replaceState({ shown, top: scrollY }, '');
}

function go(search: string, how: 'pushState' | 'replaceState'): void {
  if (how === 'pushState') rememberPlace();
  history[how](null, '', location.pathname + search);
  shown = PAGE_ROWS;
  scrollTo(0, 0);
  void update();
}

function onInput({ target }: Event): void {
  const { name, value, type, checked } = target as HTMLInputElement;
  const query = new URLSearchParams(location.search);
  // Typing makes one step in the history, not one for each letter.
  const isTyping = (type === 'search' || type === 'date') && query.has(name);
  if (type === 'checkbox') query[checked ? 'append' : 'delete'](name, value);
  else if (value === '' || (name === 'sort' && value === 'newest')) query.delete(name);
  else query.set(name, value);
  go(queryString([...query]), isTyping ? 'replaceState' : 'pushState');
}

function onClick(event: MouseEvent): void {
  const link = followedLink(event, '#results a');
  if (link?.matches('[data-more]')) {
    event.preventDefault();
    showMore();
  } else if (link?.matches('[data-query]')) {
    event.preventDefault();
    go(link.search, 'pushState');
    fillFields();
    // The redraw removes the clicked link, so the focus moves to the content.
    element('#content').focus();
  } else if (link) rememberPlace();
}

/** On arrival, and on Back and Forward. */
async function restore(): Promise<void> {
  const place = history.state as { shown: number; top: number } | null;
  shown = place?.shown ?? PAGE_ROWS;
  fillFields();
  if (!props && !location.search && shown === PAGE_ROWS) return watchEnd();
  if (!props) results.ariaBusy = 'true';
  await update();
  if (place) scrollTo(0, place.top);
}

function startSheet(): void {
  const filters = element('#filters');
  element('[data-action="filters"]').addEventListener('click', () => {
    sheet.append(filters);
    sheet.showModal();
  });
  sheet.addEventListener('click', ({ target }) => target === sheet && sheet.close());
  sheet.addEventListener('close', () => element('.home-side').append(filters));
}

export function startHome(): void {
  element('.home').addEventListener('input', onInput);
  element('.home').addEventListener('click', onClick);
  addEventListener('popstate', restore);
  registerRowKeys(view.t('nextRow'));
  startSheet();
  void restore();
}
