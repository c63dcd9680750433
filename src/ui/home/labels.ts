// Filters and their values in words.
import type { ListFilterName } from '../../analysis/digest/filter.ts';
import type { Row } from '../../analysis/digest/rows.ts';
import type { Outcome } from '../../model/journal.ts';
import { wordsFor } from '../journal/context.ts';
import type { HomeView } from './Rows.tsx';

/** Values come from the address, so they can be anything. */
export function valueLabel(view: HomeView, all: Row[], name: ListFilterName, value: string): string {
  if (!value) return view.t('notRecorded');
  switch (name) {
    case 'agent':
      return all.find(({ agent }) => agent === value)?.agentName ?? value;
    case 'outcome': {
      if (value === 'open') return view.t('hasOpen');
      return /^(finished|failed|interrupted|running|waiting)$/.test(value)
        ? wordsFor(view.language)(`outcome.${value as Outcome}`)
        : value;
    }
    case 'month':
      return view.date(value, 'month');
    case 'from':
    case 'to':
      return view.date(value, 'full');
    default:
      return value;
  }
}

export function filterLabel(view: HomeView, all: Row[], name: ListFilterName, value: string): string {
  // What was typed may name its own filters.
  if (name === 'q' && value.includes(':')) return value;
  return view.t('filterIs', {
    name: view.t(name === 'commit' ? 'hash' : name),
    value: valueLabel(view, all, name, value),
  });
}
