// One line for each kind of fact.
import {
  Check,
  Circle,
  CircleDot,
  CircleQuestionMark,
  GitCommitHorizontal,
  GitMerge,
  GitPullRequest,
  Upload,
  X,
} from 'lucide';
import type { JSX } from 'preact';
import type { TodoItem } from '../../model/card.ts';
import type {
  CommitFact,
  DecisionFact,
  DeliveryFact,
  FileFact,
  PhaseFact,
  PullRequestFact,
  QuestionFact,
  TestFact,
  WeakeningFact,
} from '../../model/journal.ts';
import { Icon } from '../frame/Icon.tsx';
import { words } from '../transcript/text.tsx';
import type { JournalContext, Words } from './context.ts';
import { ByModel, Cite, Lines, Sequel, Tag } from './parts.tsx';

type Props<Fact> = { view: JournalContext; fact: Fact };

export const phaseName = (t: Words, { phase, repeat }: Pick<PhaseFact, 'phase' | 'repeat'>): string =>
  t(`phase.${phase}`) + (repeat ? ` #${repeat}` : '');

export function Phases({ view, fact }: Props<PhaseFact[]>): JSX.Element {
  return (
    <>
      <ol class="journal-phases">
        {fact.map((phase) => (
          <li>
            <a class="cite" href={view.href(phase.evidence)}>
              {phaseName(view.t, phase)}
            </a>
          </li>
        ))}
      </ol>
      <ByModel t={view.t} of={fact.find(({ byModel }) => byModel)} />
    </>
  );
}

export function FileLine({ view, fact }: Props<FileFact>): JSX.Element {
  const { t } = view;
  return (
    <>
      <Cite view={view} evidence={fact.evidence} file={fact.path}>
        <code>{words(fact.path)}</code>
      </Cite>{' '}
      {fact.added + fact.removed > 0 && <Lines added={fact.added} removed={fact.removed} />}
      {fact.action !== 'update' && <Tag>{t(`file.${fact.action}`)}</Tag>}
      {fact.inferred && <Tag>{t('file.inferred')}</Tag>}{' '}
      <span class="journal-note">{fact.phases.map((phase) => phaseName(t, phase)).join(', ')}</span>
    </>
  );
}

const TEST_MARKS = {
  passed: [Check, 'good'],
  failed: [X, 'bad'],
  unknown: [CircleQuestionMark, 'muted'],
} as const;

export function TestLine({ view, fact }: Props<TestFact>): JSX.Element {
  const { t } = view;
  const { result, resolvedBy } = fact;
  const [icon, tone] = TEST_MARKS[result];
  const count = result === 'unknown' ? undefined : fact[result];
  return (
    <>
      <span class={`journal-mark ${resolvedBy ? 'muted' : tone}`}>
        <Icon icon={icon} />{' '}
        {count && result !== 'unknown' ? t(`test.${result}Count`, { count }) : t(`test.${result}`)}
      </span>{' '}
      <Cite view={view} evidence={fact.evidence}>
        <code>{words(fact.command)}</code>
      </Cite>{' '}
      {fact.failedRuns && (
        <span class="journal-note">{t('test.afterFailures', { count: fact.failedRuns })}</span>
      )}
      <Sequel view={view} evidence={resolvedBy} text={t('test.resolved')} />
    </>
  );
}

export function WeakeningLine({ view, fact }: Props<WeakeningFact>): JSX.Element {
  return (
    <>
      <span class={`journal-mark ${fact.undoneBy ? 'muted' : 'open'}`}>
        {view.t(`weakening.${fact.kind}`)}
      </span>{' '}
      <Cite view={view} evidence={fact.evidence}>
        <code>{words(fact.text)}</code>
      </Cite>{' '}
      <Sequel view={view} evidence={fact.undoneBy} text={view.t('undone')} />
    </>
  );
}

export function CommitLine({ view, fact }: Props<CommitFact>): JSX.Element {
  return (
    <Cite view={view} evidence={fact.evidence}>
      <Icon icon={GitCommitHorizontal} />{' '}
      {words(fact.message ?? view.t(fact.merge ? 'mergeCommit' : 'commit'))}{' '}
      {fact.hash && <code class="muted">{fact.hash.slice(0, 7)}</code>}
      {fact.replaces && <Tag>{view.t('amended')}</Tag>}
    </Cite>
  );
}

export function DeliveryLine({ view, fact }: Props<DeliveryFact>): JSX.Element {
  return (
    <Cite view={view} evidence={fact.evidence}>
      <Icon icon={fact.kind === 'push' ? Upload : GitMerge} /> {view.t(`delivery.${fact.kind}`)}{' '}
      {fact.target && <code>{words(fact.target)}</code>}
    </Cite>
  );
}

export function PullRequestLine({ view, fact }: Props<PullRequestFact>): JSX.Element {
  return (
    <>
      <Cite view={view} evidence={fact.evidence}>
        <Icon icon={GitPullRequest} /> {words(fact.title ?? view.t('pullRequest'))}
      </Cite>{' '}
      {fact.url && (
        <a href={fact.url} rel="noreferrer">
          #{fact.number}
        </a>
      )}
    </>
  );
}

export function DecisionLine({ view, fact }: Props<DecisionFact>): JSX.Element {
  const context = fact.kind === 'plan' ? view.t('approvedPlan') : fact.question;
  return (
    <>
      <Cite view={view} evidence={fact.evidence}>
        {context && <span class="muted">{words(context)} → </span>}
        {words(fact.text)}
      </Cite>
      <ByModel t={view.t} of={fact} />
    </>
  );
}

export function QuestionLine({ view, fact }: Props<QuestionFact>): JSX.Element {
  return (
    <Cite view={view} evidence={fact.evidence}>
      <span class="muted">{words(fact.question)} → </span>
      {fact.answer ? words(fact.answer) : <i>{view.t('unanswered')}</i>}
    </Cite>
  );
}

const TODO_ICONS = { done: Check, active: CircleDot, pending: Circle };

export function TodoLine({ view, fact }: Props<TodoItem & Pick<PhaseFact, 'evidence'>>): JSX.Element {
  return (
    <Cite view={view} evidence={fact.evidence}>
      <span class={fact.status === 'done' ? 'good' : 'muted'}>
        <Icon icon={TODO_ICONS[fact.status]} />
        <span class="visually-hidden">{view.t(`todo.${fact.status}`)}</span>
      </span>{' '}
      {words(fact.text)}
    </Cite>
  );
}
