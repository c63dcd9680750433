import type { ComponentChildren, JSX } from 'preact';
import { inlinePrefix } from '../../model/element-ids.ts';
import { OtherSubagents } from './Subagent.tsx';
import { TurnView } from './TurnView.tsx';
import { createView, type TranscriptView } from './view.ts';

/** All turns of a session, or `children` in their place. */
export function Transcript({
  view: given,
  children,
}: {
  view: TranscriptView;
  children?: ComponentChildren;
}): JSX.Element {
  const view: TranscriptView = {
    ...given,
    inline: (child) => <Transcript view={createView(child, given, inlinePrefix(child.session.id))} />,
  };
  const { session } = view.tree;
  return (
    <div class="transcript" data-session={session.id}>
      {children ?? (
        <div class="turns">
          {session.turns.map((turn) => (
            <TurnView view={view} turn={turn} />
          ))}
        </div>
      )}
      <OtherSubagents view={view} />
    </div>
  );
}
