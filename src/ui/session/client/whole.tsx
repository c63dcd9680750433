// Renders a call or an entry again with nothing cut, from `session.json` and with the page's own components.
import type { JSX } from 'preact';
import { Embed } from '../../transcript/Embed.tsx';
import { EntryView } from '../../transcript/EntryView.tsx';
import { segmentsOf } from '../../transcript/layout.ts';
import type { TranscriptView } from '../../transcript/view.ts';
import { elementsOf, OUTDATED, viewAt } from './draw.tsx';

function partOf(view: TranscriptView, owner: HTMLElement): JSX.Element | undefined {
  if (owner.matches('.call')) return <Embed view={view} anchor={/t\d+-s\d+(-c\d+)+$/.exec(owner.id)![0]} />;
  const number =
    owner.closest<HTMLElement>('[data-turn]')?.dataset.turn ?? /t(\d+)-s\d+$/.exec(owner.id)?.[1];
  const turn = view.tree.session.turns.find((each) => each.number === Number(number));
  // A step that ends in the answer is on the page in two pieces.
  const pieces = (turn ? segmentsOf(turn).flat() : []).filter(
    ({ index }) => index === Number(owner.dataset.entry),
  );
  const piece = pieces.at(owner.matches('.answer') ? -1 : 0);
  if (!turn || !piece) return undefined;
  return (
    <div>
      <EntryView
        view={view}
        turn={turn}
        piece={owner.closest('[data-turn]') ? piece : { ...piece, from: undefined, to: undefined }}
        shown={{}}
      />
    </div>
  );
}

export async function wholeOf(owner: HTMLElement): Promise<HTMLElement> {
  const part = partOf({ ...(await viewAt(owner)), whole: true }, owner);
  const whole = part && elementsOf(part)[0]?.firstElementChild;
  if (!whole) throw new Error(OUTDATED);
  return document.adoptNode(whole) as HTMLElement;
}
