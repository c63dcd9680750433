// The lines that stand for folded work.
import type { ComponentChildren, JSX } from 'preact';
import type { ToolCard } from '../../model/card.ts';
import type { LineCounts } from '../../model/changes.ts';
import type { ToolCall } from '../../model/step.ts';
import type { ContextMarks } from './layout.ts';
import type { TranscriptView } from './view.ts';

const TALLIES = ['commands', 'reads', 'searches', 'edits', 'subagents', 'otherCalls'] as const;

type CallCategory = (typeof TALLIES)[number];

const TALLY_OF_KIND: Record<ToolCard['kind'], CallCategory> = {
  shell: 'commands',
  read: 'reads',
  search: 'searches',
  edit: 'edits',
  write: 'edits',
  delegate: 'subagents',
  web: 'otherCalls',
  todo: 'otherCalls',
  question: 'otherCalls',
  plan: 'otherCalls',
  script: 'otherCalls',
  generic: 'otherCalls',
};

const tallyOf = (card: ToolCard): CallCategory =>
  card.kind === 'delegate' && card.followUp ? 'otherCalls' : TALLY_OF_KIND[card.kind];

/** Such as “2 commands” and “5 reads”. */
export function countCalls({ t }: TranscriptView, calls: ToolCall[]): string[] {
  const tallies = calls.map(({ card }) => tallyOf(card));
  return TALLIES.flatMap((tally) => {
    const count = tallies.filter((each) => each === tally).length;
    return count > 0 ? t(tally, { count }) : [];
  });
}

export const lineCounts = ({ added, removed }: LineCounts): JSX.Element | undefined =>
  added + removed === 0 ? undefined : (
    <span class="delta">
      {added > 0 && <span class="good">+{added}</span>} {removed > 0 && <span class="bad">−{removed}</span>}
    </span>
  );

export function failureCount({ t, wentWrong }: TranscriptView, calls: ToolCall[]): JSX.Element | undefined {
  const count = calls.filter(wentWrong).length;
  return count > 0 ? <span class="bad">{t('failures', { count })}</span> : undefined;
}

/** The facts that are there, with a dot between them. */
export function dotted(facts: ComponentChildren[]): ComponentChildren[] {
  const joined: ComponentChildren[] = [];
  for (const fact of facts) {
    if (fact && joined.length > 0) joined.push(' · ');
    if (fact) joined.push(fact);
  }
  return joined;
}

export const label = (text: string): JSX.Element => <span class="label">{text}</span>;

/** Labels for the marks that nothing above has shown yet. */
export const markLabels = ({ t }: TranscriptView, marks: ContextMarks, shown: ContextMarks): JSX.Element[] =>
  (['inherited', 'superseded'] as const)
    .filter((mark) => marks[mark] && !shown[mark])
    .map((mark) => label(t(mark)));
