import type { JSX } from 'preact';
import type { SessionTree } from '../../model/session.ts';
import { Row } from './Row.tsx';
import { SubagentLink } from './SubagentLink.tsx';
import { words } from './text.tsx';
import type { TranscriptView } from './view.ts';

/** On the site, the script fills it from the subagent's own page when its fold opens. */
export function Subagent({ view, child }: { view: TranscriptView; child: SessionTree }): JSX.Element {
  const { id } = child.session;
  return (
    <div class="subagent" data-subagent={id}>
      {view.root === undefined ? view.inline?.(child) : <SubagentLink view={view} id={id} />}
    </div>
  );
}

/** The subagents that no call names. */
export function OtherSubagents({ view }: { view: TranscriptView }): JSX.Element | null {
  const { t, tree, hosts } = view;
  const others = tree.children.filter(({ session }) => !hosts.has(session.id));
  if (others.length === 0) return null;
  return (
    <section class="other-subagents">
      <h2>{t('otherSubagents')}</h2>
      {others.map((child) => (
        <Row
          kind="reported"
          icon="delegate"
          verb={t('subagent')}
          target={words(child.session.title)}
          result={t('turns', { count: child.session.turns.length })}
        >
          <Subagent view={view} child={child} />
        </Row>
      ))}
    </section>
  );
}
