import type { ComponentChildren, JSX } from 'preact';
import { turnAnchor } from '../../model/anchor.ts';

import { spendOf, totalSpend } from '../../analysis/cost/spend.ts';
import { chargesOf, durationOf } from '../../model/stats.ts';
import { DAY_MS } from '../../model/time.ts';
import type { Entry, Turn } from '../../model/turn.ts';
import { clip } from '../markdown/text.ts';
import { countCalls, dotted, failureCount, label, lineCounts, markLabels } from './counts.tsx';
import { EntryView, remark } from './EntryView.tsx';
import {
  blocksOf,
  callsIn,
  groupLookups,
  isLookup,
  type ContextMarks,
  type EntrySlice,
  segmentsOf,
  sharedMarks,
} from './layout.ts';
import { Lookups } from './StepView.tsx';
import { copyLink, words } from './text.tsx';
import type { TranscriptView } from './view.ts';

interface Props {
  view: TranscriptView;
  turn: Turn;
  /** Stands for the rows of each stretch of work, on a page that draws them later. */
  work?: ComponentChildren;
}

function lookupsIn(piece: EntrySlice): number {
  const blocks = blocksOf(piece);
  return blocks.every(isLookup) && !('attempts' in piece.entry && piece.entry.attempts) ? blocks.length : 0;
}

function workView({ view, turn, work }: Props, pieces: EntrySlice[], shown: ContextMarks): JSX.Element {
  const entries = pieces.map(({ entry }) => entry);
  const shared = sharedMarks(entries);
  const marks = { ...shared, inherited: shared.inherited || shown.inherited };
  const show = (piece: EntrySlice, grouped?: boolean): JSX.Element => (
    <EntryView view={view} turn={turn} piece={piece} shown={marks} grouped={grouped} />
  );
  const row = (item: EntrySlice | EntrySlice[]): JSX.Element =>
    Array.isArray(item) ? (
      <Lookups view={view} calls={callsIn(item.flatMap(blocksOf))}>
        {item.map((piece) => show(piece, true))}
      </Lookups>
    ) : (
      show(item)
    );
  const blocks = pieces.flatMap(blocksOf);
  const calls = callsIn(blocks);
  const steps = entries.filter((entry) => entry.type === 'step');
  const onlyThought =
    steps.length === 1 && blocks.length > 0 && blocks.every(({ type }) => type === 'reasoning');
  return (
    <details class="work" data-out={marks.superseded || undefined}>
      <summary>
        <span>
          {dotted([
            onlyThought ? view.t('reasoning') : view.t('steps', { count: steps.length }),
            ...countCalls(view, calls).map((count) => <span>{count}</span>),
            lineCounts(view.linesChangedBy(calls)),
            failureCount(view, calls),
            steps.some(({ attempts }) => attempts?.some(({ retried }) => retried)) && (
              <span class="open">{view.t('retried')}</span>
            ),
          ])}{' '}
          {markLabels(view, marks, shown)}
        </span>
      </summary>
      {work ?? groupLookups(pieces, lookupsIn).map(row)}
    </details>
  );
}

function ending({ t, tree: { session } }: TranscriptView, turn: Turn): JSX.Element | undefined {
  const { end, error } = turn;
  if (end === 'completed') {
    const has = (type: Entry['type']): boolean => turn.entries.some((entry) => entry.type === type);
    return has('prompt') && !has('step') ? remark('pending', 'muted ending', t('end.unanswered')) : undefined;
  }
  if (end === 'open') {
    const running = session.running && turn.number === session.turns.at(-1)?.number;
    return remark(running ? 'active' : 'pending', 'open ending', t(running ? 'end.running' : 'end.open'));
  }
  const told = turn.entries.some((entry) => entry.type === 'notice' && entry.text === error);
  const cause = error && !told ? words(clip(error, 2000)) : undefined;
  return end === 'failed'
    ? remark('failed', 'bad ending', t('end.failed'), cause)
    : remark('stopped', 'open ending', t(`end.${end}`), cause);
}

/** The time alone on the day that the session began, which its header gives. */
function startOf({ format, tree }: TranscriptView, time: number): string {
  const full = format.dayAndTime(time);
  const isFirstDay = Math.floor(time / DAY_MS) === Math.floor((tree.session.startedAt ?? NaN) / DAY_MS);
  return isFirstDay ? (/\d\d:\d\d/.exec(full)?.[0] ?? full) : full;
}

export const isOutOfContext = (turn: Turn): boolean =>
  Boolean(turn.abandoned || sharedMarks(turn.entries).superseded);

export function TurnView(props: Props): JSX.Element {
  const { view, turn } = props;
  const { t, format } = view;
  const anchor = turnAnchor(turn);
  // A compaction that closes the turn outlasts what it replaced, which still needs only one label.
  const labelled = turn.entries.at(-1)?.type === 'compaction' ? turn.entries.slice(0, -1) : turn.entries;
  const shared = sharedMarks(labelled);
  const marks = { ...shared, inherited: shared.inherited || turn.inherited };
  const { tokens, costUsd, notPriced } = totalSpend(chargesOf(turn).map(spendOf));
  const duration = durationOf(turn);
  return (
    <section
      class="turn"
      id={view.prefix + anchor}
      data-turn={turn.number}
      data-out={isOutOfContext(turn) || undefined}
    >
      <div class="turn-head">
        <h2>{t('turn', { number: turn.number })}</h2>
        {turn.abandoned && label(t('abandoned'))}
        {markLabels(view, marks, {})}
        <span class="turn-facts">
          {dotted([
            turn.startedAt !== undefined && startOf(view, turn.startedAt),
            duration && format.duration(duration),
            tokens && t('tokens', { tokens: format.compact(tokens) }),
            costUsd && !notPriced && `≈ ${format.money(costUsd)}`,
          ])}
        </span>
        {copyLink(view, anchor, t('linkToTurn', { number: turn.number }))}
      </div>
      {segmentsOf(turn).map((segment) =>
        Array.isArray(segment) ? (
          workView(props, segment, marks)
        ) : (
          <EntryView view={view} turn={turn} piece={segment} shown={marks} />
        ),
      )}
      {ending(view, turn)}
    </section>
  );
}
