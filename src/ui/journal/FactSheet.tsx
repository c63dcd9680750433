// Everything that a work item or a turn lists, as labelled rows. Empty rows are left out.
import type { ComponentChildren, JSX } from 'preact';
import type { LineFact, TurnRecord, WorkItem } from '../../model/journal.ts';
import { OpenPoint } from './Attention.tsx';
import { words } from '../transcript/text.tsx';
import type { JournalContext, Words } from './context.ts';
import {
  CommitLine,
  DecisionLine,
  DeliveryLine,
  FileLine,
  Phases,
  PullRequestLine,
  QuestionLine,
  TestLine,
  TodoLine,
  WeakeningLine,
} from './facts.tsx';
import { ByModel, Cite, List, Sequel } from './parts.tsx';

type RowLabel = Extract<Parameters<Words>[0], `label.${string}`>;

/** A turn, a work item, or a work item of one turn laid over that turn. */
export type ListedFacts = (TurnRecord | WorkItem) &
  Partial<Pick<TurnRecord, 'reviews' | 'questions' | 'todos'> & Pick<WorkItem, 'open'>>;

export function FactSheet({
  view,
  asked,
  sheet,
  turns,
}: {
  view: JournalContext;
  asked: LineFact;
  sheet: ListedFacts;
  turns?: JSX.Element;
}): JSX.Element {
  const { t } = view;
  const { result, phases, decisions, todos } = sheet;
  const row = (label: RowLabel, content: ComponentChildren): JSX.Element => (
    <>
      <dt>{t(label)}</dt>
      <dd>{content}</dd>
    </>
  );
  const rows = <Fact,>(
    label: RowLabel,
    facts: Fact[] | undefined,
    line: (fact: Fact) => JSX.Element,
  ): JSX.Element | null =>
    facts?.length
      ? row(
          label,
          <List t={t} items={facts}>
            {line}
          </List>,
        )
      : null;
  const text = (fact: LineFact): JSX.Element => (
    <>
      <Cite view={view} evidence={fact.evidence}>
        {words(fact.text)}
        <span class="journal-arrow" />
      </Cite>
      <ByModel t={t} of={fact} />
    </>
  );
  const decided = new Set(decisions.map(({ question }) => question));
  const awaited = new Set(sheet.open?.map((item) => item.text));
  return (
    <dl class="journal-sheet">
      {row(
        asked.byModel ? 'label.goal' : 'label.request',
        text({ ...asked, text: asked.text || t('noRequest') }),
      )}
      {row(
        'label.result',
        result?.text ? (
          <>
            {text(result)} <Sequel view={view} evidence={result.contradictedBy} text={t('contradicted')} />
          </>
        ) : (
          <span class="muted">{t('noAnswer')}</span>
        ),
      )}
      {rows(
        'label.open',
        sheet.open?.filter(({ kind }) => kind !== 'weakened'),
        (item) => (
          <OpenPoint view={view} item={item} />
        ),
      )}
      {phases.length > 0 && row('label.phases', <Phases view={view} fact={phases} />)}
      {rows('label.files', sheet.files, (fact) => (
        <FileLine view={view} fact={fact} />
      ))}
      {rows('label.tests', sheet.tests, (fact) => (
        <TestLine view={view} fact={fact} />
      ))}
      {rows('label.checks', sheet.checks, (fact) => (
        <TestLine view={view} fact={fact} />
      ))}
      {rows('label.weakenings', sheet.weakenings, (fact) => (
        <WeakeningLine view={view} fact={fact} />
      ))}
      {rows('label.reviews', sheet.reviews, text)}
      {rows(
        'label.shipped',
        [
          ...sheet.commits.map((fact) => <CommitLine view={view} fact={fact} />),
          ...sheet.pullRequests.map((fact) => <PullRequestLine view={view} fact={fact} />),
          ...sheet.deliveries.map((fact) => <DeliveryLine view={view} fact={fact} />),
        ],
        (line) => line,
      )}
      {rows('label.decisions', decisions, (fact) => (
        <DecisionLine view={view} fact={fact} />
      ))}
      {rows(
        'label.questions',
        sheet.questions?.filter(({ question }) => !decided.has(question) && !awaited.has(question)),
        (fact) => (
          <QuestionLine view={view} fact={fact} />
        ),
      )}
      {todos &&
        rows('label.todos', todos.items, (item) => (
          <TodoLine view={view} fact={{ ...item, evidence: todos.evidence }} />
        ))}
      {turns && row('label.turns', turns)}
    </dl>
  );
}
