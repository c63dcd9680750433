import type { ComponentChildren, JSX } from 'preact';
import { oneLine } from '../../model/conversation.ts';
import type { Attempt, Block, Step, ToolCall } from '../../model/step.ts';
import { CallView } from '../cards/CallView.tsx';
import { countCalls, label } from './counts.tsx';
import { glyph } from './Glyph.tsx';
import { Images } from './Images.tsx';
import { callsIn, groupLookups, isLookup, type EntrySlice } from './layout.ts';
import { Row } from './Row.tsx';
import { Prose, words } from './text.tsx';
import type { TranscriptView } from './view.ts';

/** The title or the start of a message, for a row that folds it. */
export const preview = (text: string): JSX.Element | string =>
  words(oneLine(/^\*\*(.+)\*\*\n/.exec(text)?.[1] ?? text, 80).replace(/\*\*|`|^#+ /g, ''));

export function Lookups({
  view,
  calls,
  children,
}: {
  view: TranscriptView;
  calls: ToolCall[];
  children: ComponentChildren;
}): JSX.Element {
  const targets = calls.map(({ card }) =>
    card.kind === 'read' ? card.path.split(/[/\\]/).at(-1) : card.kind === 'search' ? card.pattern : '',
  );
  const target = words(oneLine([...new Set(targets)].filter(Boolean).join(', '), 90));
  return (
    <Row
      kind="group"
      icon="search"
      verb={view.t('explore')}
      target={target}
      result={countCalls(view, calls).join(' · ')}
    >
      {children}
    </Row>
  );
}

function blockView(view: TranscriptView, block: Block, within: string, index?: number): JSX.Element {
  switch (block.type) {
    case 'text':
      return <Prose view={view} text={block.text} block={index} />;
    case 'image':
      return <Images view={view} images={[block.image]} block={index} />;
    case 'call':
      return <CallView view={view} call={block} within={within} block={index} />;
    case 'reasoning':
      return (
        <Row
          kind="reasoning"
          icon="reasoning"
          verb={view.t('reasoning')}
          target={preview(block.text)}
          block={index}
        >
          <Prose view={view} text={block.text} />
        </Row>
      );
  }
}

function attemptView(view: TranscriptView, { error, retried, blocks }: Attempt, index: number): JSX.Element {
  return (
    <div data-attempt={index} data-out>
      <Row
        kind="attempt"
        icon="retry"
        verb={view.t('failedAttempt')}
        target={error && preview(error)}
        result={retried && <span class="open">{view.t('retried')}</span>}
      >
        {error && <p class="verbatim bad">{words(error)}</p>}
        {blocks.map((block) => blockView(view, block, ''))}
      </Row>
    </div>
  );
}

interface Props extends Pick<EntrySlice, 'from' | 'to'> {
  view: TranscriptView;
  step: Step;
  anchor: string;
  /** Inside a fold of lookups, which needs no second one. */
  grouped?: boolean;
}

/** What is inside a step's element. */
export function StepView({ view, step, anchor, from, to, grouped }: Props): JSX.Element {
  const placed = step.blocks.map((block, index) => ({ block, index })).slice(from, to);
  const show = ({ block, index }: (typeof placed)[number]): JSX.Element =>
    blockView(view, block, anchor, index);
  return (
    <>
      <a
        class="step-link"
        data-copy
        href={view.href({ anchor })}
        aria-label={view.t('linkToStep', { number: step.number })}
      >
        {from === undefined ? step.number : glyph('link')}
      </a>
      {from === undefined && step.attempts?.map((attempt, index) => attemptView(view, attempt, index))}
      {groupLookups(placed, ({ block }) => Number(!grouped && isLookup(block))).map((item) =>
        Array.isArray(item) ? (
          <Lookups view={view} calls={callsIn(item.map(({ block }) => block))}>
            {item.map(show)}
          </Lookups>
        ) : (
          show(item)
        ),
      )}
      {step.interrupted && to === undefined && <p class="labels">{label(view.t('end.interrupted'))}</p>}
    </>
  );
}
