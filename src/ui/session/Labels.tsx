// Small labels under the title. Each leads to the sessions that share it.
import { GitBranch, GitCommitHorizontal, GitPullRequest, type IconNode, Tag } from 'lucide';
import type { JSX } from 'preact';
import { queryString } from '../../analysis/digest/names.ts';
import { refsOf } from '../../analysis/digest/refs.ts';
import { Icon } from '../frame/Icon.tsx';
import { words } from '../transcript/text.tsx';
import type { Region } from './page.ts';

/** The rail lists them all. */
const LATEST = 3;

export function Labels({ view: { tree, root }, journal, t }: Region): JSX.Element | null {
  const { tags = [], branches = [], commits = [], pullRequests = [] } = refsOf(tree, journal);
  const label = (
    filter: string,
    name: string,
    icon: IconNode,
    value: string,
    shown: string = value,
  ): JSX.Element => (
    <a href={root + queryString([[filter, value]])} title={name}>
      <Icon icon={icon} />
      {words(shown)}
    </a>
  );
  const labels = [
    ...tags.map((tag) => label('tag', t('tag'), Tag, tag)),
    ...branches.slice(-LATEST).map((branch) => label('branch', t('branch'), GitBranch, branch)),
    ...commits
      .slice(-LATEST)
      .map((hash) => label('commit', t('commit'), GitCommitHorizontal, hash, hash.slice(0, 7))),
    ...pullRequests
      .slice(-LATEST)
      .map((number) => label('pr', t('pullRequest'), GitPullRequest, `${number}`, `#${number}`)),
  ];
  return labels.length > 0 ? <p class="refs">{labels}</p> : null;
}
