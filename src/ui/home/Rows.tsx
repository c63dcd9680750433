// The session list, at build time and in the browser.
import { CircleDot } from 'lucide';
import type { JSX } from 'preact';
import type { Row } from '../../analysis/digest/rows.ts';
import type { HOME } from '../../model/words/index.ts';
import { sessionUrl } from '../../model/anchor.ts';
import { teamComponents } from '../components/registry.ts';
import { LineCounts } from '../frame/parts.tsx';
import type { PageView } from '../frame/view.ts';
import { Icon } from '../frame/Icon.tsx';
import { OutcomeBadge } from '../journal/OutcomeBadge.tsx';
import { Day, runsOf } from './Day.tsx';
import { RowLabels } from './RowLabels.tsx';
import { Strip } from './Strip.tsx';

export type HomeView = PageView<keyof typeof HOME.en>;

/** The first load has this many rows, and scrolling adds as many again. */
export const PAGE_ROWS = 40;

function SessionRow({ view, row }: { view: HomeView; row: Row }): JSX.Element {
  const href = view.root + sessionUrl(row.id);
  const children = (
    <>
      <a href={href} data-row>
        {row.title}
      </a>
      <span class="standing">
        {row.open > 0 && (
          <span class="open">
            <Icon icon={CircleDot} /> {view.count('openCount', row.open)}
          </span>
        )}
        <OutcomeBadge outcome={row.outcome} language={view.language} />
      </span>
      <span class="dotted">
        {row.person && <span>{row.person}</span>}
        <span>{row.project}</span>
        <span>{row.agentName}</span>
        {row.activeMs ? <span>{view.format.duration(row.activeMs)}</span> : null}
        {row.files > 0 && (
          <span>
            {view.count('fileCount', row.files)}{' '}
            <LineCounts view={view} added={row.added} removed={row.removed} />
          </span>
        )}
        <RowLabels view={view} row={row} />
      </span>
      <Strip view={view} strip={row.strip} />
    </>
  );
  const own = teamComponents()?.draw('row', { row, href, language: view.language, children });
  if (own === undefined) return <li class="session-row">{children}</li>;
  return <li class="session-row" dangerouslySetInnerHTML={{ __html: own }} />;
}

/** Preact skips an element that is the same object as last time, so with this cache only new rows are drawn. */
const elements = new WeakMap<Row, [HomeView, JSX.Element]>();

function elementOf(view: HomeView, row: Row): JSX.Element {
  const [madeFor, made] = elements.get(row) ?? [];
  if (made && madeFor === view) return made;
  const element = <SessionRow key={row.id} view={view} row={row} />;
  elements.set(row, [view, element]);
  return element;
}

export function Rows({
  view,
  rows,
  heading = 'h2',
}: {
  view: HomeView;
  rows: Row[];
  heading?: 'h2' | 'h3';
}): JSX.Element {
  return (
    <div class="days">
      {runsOf(rows, ({ day }) => day).map((run) => (
        <Day key={run[0].id} view={view} day={run[0].day} heading={heading}>
          {run.map((row) => elementOf(view, row))}
        </Day>
      ))}
    </div>
  );
}
