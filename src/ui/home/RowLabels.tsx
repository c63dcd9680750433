import { GitBranch, GitPullRequest, type IconNode, Tag } from 'lucide';
import type { JSX } from 'preact';
import type { Row } from '../../analysis/digest/rows.ts';
import { Icon } from '../frame/Icon.tsx';
import type { HomeView } from './Rows.tsx';

/** The row's last branch, its pull requests and its tags. Its strip shows the commits. */
export function RowLabels({ view, row }: { view: HomeView; row: Row }): JSX.Element {
  const label = (
    name: 'branch' | 'pr' | 'tag',
    icon: IconNode,
    text: string | undefined,
  ): JSX.Element | null =>
    text ? (
      <span class="ref" title={`${view.t(name)}: ${text}`}>
        <Icon icon={icon} /> <span>{text}</span>
      </span>
    ) : null;
  return (
    <>
      {label('branch', GitBranch, row.branches?.at(-1))}
      {label('pr', GitPullRequest, row.pullRequests?.map((number) => `#${number}`).join(' '))}
      {label('tag', Tag, row.tags?.join(', '))}
    </>
  );
}
