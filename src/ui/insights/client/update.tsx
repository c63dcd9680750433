// Draws the figures for the page's address. A month's data loads only once a filter needs it.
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

export async function load(filter: LedgerFilter): Promise<LedgerEntry[]> {
  const { from, to } = filter;
  const months = (element('#figures').dataset.months ?? '')
    .split(' ')
    .filter((month) => (!from || month >= monthOf(from)) && (!to || month <= monthOf(to)));
  return (await Promise.all(months.map((month) => loadJson<LedgerEntry[]>(ledgerPath(month))))).flat();
}

export async function update(): Promise<void> {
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
