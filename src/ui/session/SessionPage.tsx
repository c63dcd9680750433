import type { ComponentChildren, JSX } from 'preact';
import type { Snag } from '../../analysis/struggles/snag.ts';
import type { Journal } from '../../model/journal.ts';
import type { Backlink, SessionLink } from '../frame/site-context.ts';
import { JournalItems, JournalView } from '../journal/JournalView.tsx';
import { Transcript } from '../transcript/Transcript.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import { Header } from './Header.tsx';
import { Outline } from './Outline.tsx';
import { hrefsOf, pageWords, type PlaceList } from './page.ts';
import { Rail } from './Rail.tsx';
import { type Offers, Toolbar } from './Toolbar.tsx';

export interface SessionPageProps extends Offers {
  /** From `createView(tree, options)`. */
  view: TranscriptView;
  journal: Journal;
  ancestors?: SessionLink[];
  backlinks?: Backlink[];
  /** On the site, where other sessions may have met the same errors. */
  snags?: Snag[];
  /** The address of the highlighting worker, where code is not highlighted ahead. */
  highlighter?: string;
  /** For replay, where its script has no other way to know. */
  pauseCeiling?: number;
  /** With these three, the site keeps its pages small. By default everything is in the page. */
  turns?: ComponentChildren;
  placeList?: PlaceList;
  /** Stands for each work item's facts, unless the page opens on the journal. */
  sheet?: ComponentChildren;
}

/** A longer session opens on its journal. */
const MOST_CONVERSATION_TURNS = 20;

const inPlace: PlaceList = (_, count, rows) => rows(0, count);

/** Everything below the bar. The page needs a `Sprite` too. */
export function SessionPage(props: SessionPageProps): JSX.Element {
  const { view, journal, ancestors = [], placeList = inPlace } = props;
  const region = { view, journal, t: pageWords(view) };
  const journalProps = { journal, language: view.language, href: hrefsOf(view, journal) };
  const isLong = view.tree.session.turns.length > MOST_CONVERSATION_TURNS;
  const depth = isLong && journal.items.length > 0 ? 'journal' : 'conversation';
  return (
    <div
      class="session"
      data-depth={depth}
      data-long={isLong || undefined}
      data-highlighter={props.highlighter}
      data-pause-ceiling={props.pauseCeiling}
    >
      <main>
        <Header {...region} ancestors={ancestors} backlinks={props.backlinks} snags={props.snags} />
        <Rail {...region} />
        <Toolbar {...region} depth={depth} hasSearch={props.hasSearch} />
        <div class="journal-depth">
          <JournalView {...journalProps} to={0}>
            {placeList('journal', journal.items.length, (from, to) => (
              <JournalItems
                {...journalProps}
                from={from}
                to={to}
                sheet={depth === 'journal' ? undefined : props.sheet}
              />
            ))}
          </JournalView>
        </div>
        <Transcript view={view}>{props.turns}</Transcript>
        <p class="toast" role="status" />
      </main>
      <Outline {...region} placeList={placeList} />
    </div>
  );
}
