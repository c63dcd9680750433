import type { JSX } from 'preact';
import type { Overview } from '../../analysis/digest/overview.ts';
import type { InsightsView } from './Chart.tsx';

const PERIOD_DAYS = [7, 30, 90];

/** Each control is named after its parameter in the page's address. */
export function Controls({ view, overview }: { view: InsightsView; overview: Overview }): JSX.Element {
  const { t } = view;
  const choice = (name: 'project' | 'person', all: string): JSX.Element | false => {
    const values = [...new Set(overview.rows.map((row) => row[name]))]
      .filter(Boolean)
      .sort(new Intl.Collator('en').compare);
    return (
      values.length > 0 && (
        <select class="field" name={name} aria-label={t(name)}>
          <option value="">{all}</option>
          {values.map((value) => (
            <option value={value}>{value}</option>
          ))}
        </select>
      )
    );
  };
  return (
    <form class="insight-controls needs-script" aria-label={t('filters')} autocomplete="off">
      <select class="field" name="period" aria-label={t('period')}>
        <option value="">{t('allTime')}</option>
        {PERIOD_DAYS.map((count) => (
          <option value={`${count}d`}>{t('lastDays', { count })}</option>
        ))}
        <option value="days">{t('chooseDays')}</option>
      </select>
      {(['from', 'to'] as const).map((name) => (
        <input class="field" type="date" name={name} max="9999-12-31" aria-label={t(name)} />
      ))}
      {choice('project', t('allProjects'))}
      {choice('person', t('everyone'))}
    </form>
  );
}
