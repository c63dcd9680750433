// The insights page's controls: its address is its state.
import { queryString } from '../../../analysis/digest/names.ts';
import { ARCHIVE } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import { language } from '../../frame/client/page.ts';

const controls = (): (HTMLInputElement | HTMLSelectElement)[] => [
  ...document.querySelectorAll<HTMLInputElement>('.insight-controls [name]'),
];

/** The figures of the whole archive must not pass for those of a filter. */
function sayLoadFailed(): void {
  const line = Object.assign(document.createElement('p'), {
    className: 'no-work',
    textContent: translator(ARCHIVE, language)('loadFailed'),
  });
  document.querySelector('#figures')?.replaceChildren(line);
}

const update = (): Promise<void> => import('./update.tsx').then((figures) => figures.update(), sayLoadFailed);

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
  const hasDays = controls().some(({ value, name }) => name === 'period' && value === 'days');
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
  form.addEventListener(
    'focusin',
    () => void import('./update.tsx').then(({ load }) => load({})).catch(() => {}),
    { once: true },
  );
  addEventListener('popstate', () => (fillControls(), update()));
  fillControls();
  if (location.search) void update();
}
