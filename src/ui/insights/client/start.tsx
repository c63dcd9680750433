// The insights page: its address is its state. A month's data loads only once a filter needs it.
import { queryString } from '../../../analysis/digest/names.ts';
import {
  type LedgerEntry,
  type LedgerFilter,
  ledgerPath,
  monthOf,
  selectEntries,
} from '../../../analysis/report/ledger.ts';
import { periodOf } from '../../../analysis/report/period.ts';
import { INSIGHTS } from '../../../model/words/index.ts';
import { draw, element, loadJson } from '../../frame/client/lists.ts';
import { language } from '../../frame/client/page.ts';
import { LoadFailed } from '../../frame/parts.tsx';
import { viewOf } from '../../frame/view.ts';
import { Figures } from '../Figures.tsx';
import { spanText } from '../scope.ts';

const view = viewOf(INSIGHTS, language, '../');

const controls = (): (HTMLInputElement | HTMLSelectElement)[] => [
  ...document.querySelectorAll<HTMLInputElement>('.insight-controls [name]'),
];

function filterOf(query: URLSearchParams): LedgerFilter {
  const [period = '', from, to, project, person] = ['period', 'from', 'to', 'project', 'person'].map(
    (name) => query.get(name) || undefined,
  );
  return {
    ...(/^\d{1,4}d$/.test(period) ? periodOf(period, 'today', Date.now()) : { from, to }),
    project,
    person,
  };
}

async function load(filter: LedgerFilter): Promise<LedgerEntry[]> {
  const { from, to } = filter;
  const months = (element('#figures').dataset.months ?? '')
    .split(' ')
    .filter((month) => (!from || month >= monthOf(from)) && (!to || month <= monthOf(to)));
  return (await Promise.all(months.map((month) => loadJson<LedgerEntry[]>(ledgerPath(month))))).flat();
}

async function update(): Promise<void> {
  const [figures, { search }] = [element('#figures'), location];
  const filter = filterOf(new URLSearchParams(search));
  figures.ariaBusy = 'true';
  const loaded = await load(filter).catch(() => undefined);
  // Another choice has been made meanwhile.
  if (search !== location.search) return;
  figures.ariaBusy = null;
  if (!loaded) return draw(<LoadFailed view={view} retry={update} />, figures);
  const props = { view, filter, entries: selectEntries(loaded, filter) };
  element('#span').textContent = spanText(props);
  draw(<Figures {...props} />, figures);
}

function fillControls(): void {
  const query = new URLSearchParams(location.search);
  if (!query.has('period') && (query.has('from') || query.has('to'))) query.set('period', 'days');
  for (const control of controls()) {
    const value = query.get(control.name) ?? '';
    // An address may name what the list lacks, and the control must not claim that nothing is filtered.
    if (
      control instanceof HTMLSelectElement &&
      ![...control.options].some((option) => option.value === value)
    )
      control.add(new Option(value, value));
    control.value = value;
  }
}

function onChange({ target }: Event): void {
  const hasDays = element<HTMLSelectElement>('[name="period"]').value === 'days';
  const chosen = controls().filter(
    ({ type, value }) => value && value !== 'days' && (hasDays || type !== 'date'),
  );
  const address = location.pathname + queryString(chosen.map(({ name, value }) => [name, value]));
  // Typing a date makes one step in the history, not one for each digit.
  const { type, name } = target as HTMLInputElement;
  history[type === 'date' && new URLSearchParams(location.search).has(name) ? 'replaceState' : 'pushState'](
    null,
    '',
    address,
  );
  void update();
}

export function startInsights(): void {
  const form = document.querySelector('.insight-controls');
  if (!form) return;
  form.addEventListener('change', onChange);
  // The data is on its way while the reader chooses.
  form.addEventListener('focusin', () => void load({}).catch(() => {}), { once: true });
  addEventListener('popstate', () => (fillControls(), update()));
  fillControls();
  if (location.search) void update();
}
