// All that a filter changes: drawn by the build for the whole archive or a project, and by the browser for the rest.
import type { ComponentChild, JSX } from 'preact';
import { type FileTally, mostChanged, totalsOf } from '../../analysis/report/figures.ts';
import { LineCounts } from '../frame/parts.tsx';
import { Activity } from './Activity.tsx';
import { ChangingFiles, Cost, FailingCommands, WhereWorkWent } from './questions.tsx';
import { costText, type ScopeProps, sessionsUrl, timeText } from './scope.ts';
import { Struggles } from './Struggles.tsx';

function Headline(props: ScopeProps & { files: FileTally[] }): JSX.Element {
  const { view, entries, files } = props;
  const { t, format } = view;
  const totals = totalsOf(entries);
  const { sessions, activeMs, added, removed, commits, open } = totals;
  const figures: [string, ComponentChild][] = [
    [t('sessions'), <a href={sessionsUrl(props)}>{format.number(sessions)}</a>],
    [t('activeTime'), timeText(view, activeMs)],
    [t('estimatedCost'), costText(view, totals)],
    [t('filesChanged'), format.number(files.length)],
    [t('linesChanged'), <LineCounts view={view} added={added} removed={removed} />],
    [t('commits'), format.number(commits)],
    [
      t('openItems'),
      open > 0 ? <a href={sessionsUrl(props, { outcome: 'open' })}>{format.number(open)}</a> : '0',
    ],
  ];
  return (
    <dl class="headline">
      {figures.map(([name, figure]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** `children` go between the headline and the charts. */
export function Figures({ children, ...props }: ScopeProps & { children?: ComponentChild }): JSX.Element {
  if (props.entries.length === 0) return <p class="no-work">{props.view.t('noWork')}</p>;
  const files = mostChanged(props.entries);
  return (
    <>
      <Headline {...props} files={files} />
      {children}
      <div class="charts">
        <Activity {...props} />
        {props.filter.project === undefined && <WhereWorkWent {...props} />}
        <Cost {...props} />
        <ChangingFiles view={props.view} items={files} />
        <FailingCommands {...props} />
      </div>
      <Struggles {...props} />
    </>
  );
}
