import type { JSX } from 'preact';
import { parseAnchor } from '../../model/anchor.ts';
import { placedCalls } from '../../model/walk.ts';
import { CallView } from '../cards/CallView.tsx';
import { EntryView } from './EntryView.tsx';
import { TurnView } from './TurnView.tsx';
import type { TranscriptView } from './view.ts';

function partAt(view: TranscriptView, anchor: string): JSX.Element | undefined {
  const address = parseAnchor(anchor);
  const turn = view.tree.session.turns.find(({ number }) => number === address?.turn);
  if (!address || !turn) return undefined;
  if (address.step === undefined) return <TurnView view={view} turn={turn} />;
  if (address.calls.length > 0) {
    const call = placedCalls(turn).find((placed) => placed.anchor === anchor)?.call;
    return call && <CallView view={view} call={call} within={anchor.replace(/-c\d+$/, '')} open />;
  }
  const index = turn.entries.findIndex((entry) => entry.type === 'step' && entry.number === address.step);
  const entry = turn.entries[index];
  return entry && <EntryView view={view} turn={turn} piece={{ entry, index }} shown={{}} />;
}

/** One turn, step or open card, for another page. Null when the session has no such anchor. */
export function Embed({ view, anchor }: { view: TranscriptView; anchor: string }): JSX.Element | null {
  const part = partAt(view, anchor);
  return part ? (
    <div class="transcript" data-session={view.tree.session.id}>
      {part}
    </div>
  ) : null;
}
