// The names by which people look for a session from outside: its tags, branches, commits and pull requests.
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { subtrees } from '../../model/walk.ts';
import type { Facets } from '../search/filter-table.ts';

/** Each is absent where there is none. Subagents count. */
export interface Refs {
  tags?: string[];
  branches?: string[];
  /** Hashes as the log shows them, also from before `--amend`. */
  commits?: string[];
  /** Opened or merged. */
  pullRequests?: number[];
}

function distinct<Name>(names: (Name | undefined)[]): Name[] | undefined {
  const known = new Set(names.filter((name): name is Name => Boolean(name)));
  return known.size > 0 ? [...known] : undefined;
}

export function refsOf(tree: SessionTree, { turns }: Journal): Refs {
  const commits = turns.flatMap((turn) => turn.commits);
  const branches = [tree.session.branch, ...commits.map(({ branch }) => branch)];
  return {
    tags: distinct(subtrees(tree).flatMap(({ session }) => session.tags)),
    // Git's name for being on no branch.
    branches: distinct(branches.filter((name) => name !== 'HEAD')),
    commits: distinct(commits.flatMap(({ hash, replaces = [] }) => [...replaces, hash])),
    pullRequests: distinct(
      turns.flatMap(({ pullRequests, deliveries }) => [
        ...pullRequests.map(({ number }) => number),
        ...deliveries.map(({ target = '' }) => Number(/^#(\d+)$/.exec(target)?.[1])),
      ]),
    ),
  };
}

export const refFacets = ({ tags, branches, commits, pullRequests }: Refs): Facets => ({
  tag: tags,
  branch: branches,
  commit: commits,
  pr: pullRequests?.map(String),
});
