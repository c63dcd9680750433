import { queryString } from '../../analysis/digest/names.ts';
import type { ArchiveScope } from '../../analysis/digest/overview.ts';
import type { InsightsView } from './Chart.tsx';

export interface ScopeProps {
  view: InsightsView;
  scope: ArchiveScope;
}

/** The home page with these filters, and the project's where there is one. */
export const sessionsUrl = (
  { view, scope: { project } }: ScopeProps,
  filters: Record<string, string> = {},
): string => view.root + queryString(project === undefined ? filters : { project, ...filters });

export const timeText = (view: InsightsView, activeMs: number | undefined): string =>
  activeMs === undefined ? view.t('notRecorded') : view.format.duration(activeMs);
