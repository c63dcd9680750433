// The session's page, as the site has it, under a bar with nothing that needs the site.
import { NotebookText } from 'lucide';
import type { JSX } from 'preact';
import { HelpControl, ThemeControl } from '../frame/Controls.tsx';
import { Icon } from '../frame/Icon.tsx';
import { Outline } from '../session/Outline.tsx';
import { pageWords } from '../session/page.ts';
import { SessionPage } from '../session/SessionPage.tsx';
import { Toolbar } from '../session/Toolbar.tsx';
import { Sprite } from '../transcript/Glyph.tsx';
import { words } from '../transcript/text.tsx';
import { Transcript } from '../transcript/Transcript.tsx';
import { createView, type RenderOptions, type TranscriptView } from '../transcript/view.ts';
import { SHARE } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { journalOf } from '../../analysis/journal/index.ts';
import type { SessionTree } from '../../model/session.ts';
import type { Turn } from '../../model/turn.ts';
import { stepsOf } from '../../model/walk.ts';
import { formatRanges } from '../../analysis/export/ranges.ts';
import type { Selection } from '../../analysis/export/select.ts';

const firstThought = (turn: Turn): string | undefined =>
  stepsOf(turn)
    .flatMap(({ blocks }) => blocks)
    .find((block) => block.type === 'reasoning')?.text;

/** For the views that have no journal, and so no facts to head the page with. */
function BarePage({ view, unfolded }: { view: TranscriptView; unfolded: boolean }): JSX.Element {
  const journal = journalOf(view.tree);
  // Without prompts, the outline shows how each turn's reasoning starts.
  const openings = new Map(view.tree.session.turns.map((turn) => [turn.number, firstThought(turn)]));
  for (const record of journal.turns) record.request ||= openings.get(record.number) ?? '';
  const region = { view, journal, t: pageWords(view) };
  return (
    <div class="session bare" data-depth="full" data-unfolded={unfolded || undefined}>
      <main>
        <h1>{words(view.tree.session.title)}</h1>
        <Toolbar {...region} depth="full" />
        <Transcript view={view} />
        <p class="toast" role="status" />
      </main>
      <Outline {...region} placeList={(_, count, rows) => rows(0, count)} />
    </div>
  );
}

interface Props {
  selection: Selection;
  tree: SessionTree;
  options: RenderOptions;
}

export function Body({ selection, tree, options }: Props): JSX.Element {
  const { choices, origins, whole } = selection;
  const t = translator(SHARE, options.language);
  const view = createView(tree, options);
  const { href } = view;
  // Evidence in a subagent that is not in this file leads to the call that started it.
  if (choices.subagents !== 'inline')
    view.href = (evidence) =>
      evidence.session ? `#${origins.get(evidence.session)?.anchor ?? ''}` : href(evidence);
  const journal = selection.journal();
  const numbers = formatRanges(tree.session.turns.map(({ number }) => number));
  return (
    <>
      <header class="bar">
        <span class="brand">
          <Icon icon={NotebookText} />
          <span>
            {[
              choices.view === 'full' ? 'Sessionbook' : t(choices.view),
              !whole && t('excerpt', { turns: numbers }),
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        </span>
        <ThemeControl language={options.language} />
        <HelpControl language={options.language} />
      </header>
      <Sprite />
      {journal ? (
        <SessionPage view={view} journal={journal} />
      ) : (
        <BarePage view={view} unfolded={choices.view === 'reasoning'} />
      )}
    </>
  );
}
