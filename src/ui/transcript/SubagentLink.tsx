import type { JSX } from 'preact';
import { turnAnchor } from '../../model/anchor.ts';
import type { ArchivedSession } from '../../model/session.ts';
import { words } from './text.tsx';
import type { TranscriptView } from './view.ts';

export const subagentHref = (view: TranscriptView, { id, turns }: ArchivedSession): string =>
  view.href({ session: id, anchor: view.root === undefined && turns[0] ? turnAnchor(turns[0]) : '' });

/** Nothing when the subagent is not among the session's own. */
export function SubagentLink({ view, id }: { view: TranscriptView; id: string }): JSX.Element | null {
  const session = view.tree.children.find((child) => child.session.id === id)?.session;
  if (!session) return null;
  return (
    <p class="subagent-link">
      {view.t('subagent')} <a href={subagentHref(view, session)}>{words(session.title)}</a>
    </p>
  );
}
