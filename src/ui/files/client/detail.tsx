// What a call did to a file, drawn by the transcript's own components from the session's data.
import { renderToString } from 'preact-render-to-string';
import { Diff } from '../../cards/Diff.tsx';
import { Embed } from '../../transcript/Embed.tsx';
import { createView } from '../../transcript/view.ts';
import type { FileEvent } from '../../../analysis/digest/history.ts';
import { changesOf } from '../../../model/changes.ts';
import { placedCalls } from '../../../model/walk.ts';
import { language } from '../../frame/client/page.ts';
import { announce } from '../../session/client/dom.ts';
import { startHighlighting } from '../../session/client/highlight.ts';
import { fetchSession } from '../../session/client/data.ts';

startHighlighting();

/** The diff alone where there is one, since a patch may change many files; otherwise the whole card. */
async function detailOf({ kind, call, part }: FileEvent, root: string): Promise<string> {
  const session = await fetchSession(call.session);
  const view = createView(
    { session, children: [] },
    { language, root, whole: true, embed: `${session.id}-${part}-` },
  );
  const card = session.turns.flatMap(placedCalls).find(({ anchor }) => anchor === call.anchor)?.call.card;
  const change = kind === 'change' && card ? changesOf(card)[part] : undefined;
  return renderToString(
    change?.hunks.length ? (
      <div class="transcript">
        <Diff view={view} path={change.movedTo ?? change.path} hunks={change.hunks} />
      </div>
    ) : (
      <Embed view={view} anchor={call.anchor} />
    ),
  );
}

export async function showDetail(event: FileEvent, root: string, container: HTMLElement): Promise<void> {
  container.innerHTML = await detailOf(event, root);
  announce(container);
}
