// Work items and their turns, each a native disclosure.
import type { ComponentChildren, JSX } from 'preact';
import { turnAnchor } from '../../model/anchor.ts';
import { sumLines } from '../../model/changes.ts';
import type { FileFact, LineFact, TurnRecord, WorkItem } from '../../model/journal.ts';
import { Icon } from '../frame/Icon.tsx';
import { words } from '../transcript/text.tsx';
import type { JournalContext, Words } from './context.ts';
import { FactSheet } from './FactSheet.tsx';
import { phaseName } from './facts.tsx';
import { OUTCOME_ICONS } from './OutcomeBadge.tsx';
import { ByModel, Lines, List } from './parts.tsx';

const MOST_RANGES = 2;
const MOST_PHASES = 3;

/** Such as `3–5, 9`. */
function turnRanges(turns: number[]): string {
  const starts = turns.filter((turn, index) => turns[index - 1] !== turn - 1);
  const ends = turns.filter((turn, index) => turns[index + 1] !== turn + 1);
  if (starts.length > MOST_RANGES) return `${turns[0]}…${turns.at(-1)}`;
  return starts.map((start, index) => (start === ends[index] ? start : `${start}–${ends[index]}`)).join(', ');
}

function Changes({ t, files }: { t: Words; files: FileFact[] }): JSX.Element {
  const known = files.filter(({ inferred }) => !inferred);
  return (
    <span class="journal-changes">
      {known.length > 0 && (
        <>
          <span class="journal-count">{t('total.files', { count: known.length })}</span>{' '}
          <Lines {...sumLines(known)} />
        </>
      )}
    </span>
  );
}

/** Its tests pass, and nothing was changed after them. */
function endsTested({ tests, phases, open }: WorkItem): boolean {
  const last = phases.findLast(({ phase }) => phase === 'test' || phase === 'build' || phase === 'fix');
  const allPass = tests.length > 0 && tests.every((run) => run.result === 'passed' || run.resolvedBy);
  return allPass && last?.phase === 'test' && open.length === 0;
}

interface ItemProps {
  view: JournalContext;
  item: WorkItem;
  turns: TurnRecord[];
  /** The row has room for the result. */
  roomy: boolean;
  open: boolean;
  /** Stands for the facts, on a page that draws them later. */
  sheet?: ComponentChildren;
}

export function ItemRow({ view, item, turns, roomy, open, sheet }: ItemProps): JSX.Element {
  const { t } = view;
  const { goal, status, result } = item;
  const [only] = turns.length === 1 ? turns : [];
  const turnRows = (
    <List t={t} items={turns} shown={12}>
      {(turn) => <TurnRow view={view} turn={turn} />}
    </List>
  );
  const withdrawn = turns.every(({ abandoned }) => abandoned);
  const state = withdrawn ? t('withdrawn') : status !== 'finished' && t(`outcome.${status}`);
  const tone = withdrawn ? undefined : status;
  return (
    <details class="journal-item" data-turns={item.turns.join(' ')} open={open}>
      <summary>
        <span class="journal-turns">
          <span class="visually-hidden">{t('label.turns')} </span>
          {turnRanges(item.turns)}
        </span>
        <span
          class="outcome"
          data-outcome={tone}
          data-loose={!state && item.open.length > 0 ? '' : undefined}
        >
          <Icon icon={OUTCOME_ICONS[status]} />
          {!state && <span class="visually-hidden">{t('outcome.finished')}</span>}
        </span>
        <span class="journal-goal">{words(goal.text) || <i>{t('noRequest')}</i>}</span>
        <span class="journal-signals">
          <ByModel t={t} of={goal.byModel ? goal : result} />
          {state && (
            <span class="outcome" data-outcome={tone}>
              {state}
            </span>
          )}
          {item.open.length > 0 && <span class="open">{t('total.open', { count: item.open.length })}</span>}
          {result?.contradictedBy && <span class="open">{t('contradicted')}</span>}
          {roomy && !result?.contradictedBy && endsTested(item) && (
            <span class="good">{t('test.allPassed')}</span>
          )}
          <Changes t={t} files={item.files} />
        </span>
        {roomy && result && <span class="journal-gist">{words(result.text)}</span>}
      </summary>
      {sheet ??
        (only ? (
          <FactSheet
            view={view}
            asked={requestOf(only)}
            sheet={{ ...only, ...item, tests: only.tests, checks: only.checks }}
          />
        ) : (
          <FactSheet view={view} asked={goal} sheet={item} turns={turnRows} />
        ))}
    </details>
  );
}

const requestOf = (turn: TurnRecord): LineFact => ({
  text: turn.request,
  evidence: { anchor: turnAnchor(turn) },
});

function TurnRow({ view, turn }: { view: JournalContext; turn: TurnRecord }): JSX.Element {
  const { t } = view;
  const phases = turn.phases.slice(0, MOST_PHASES).map((phase) => phaseName(t, phase));
  if (turn.phases.length > MOST_PHASES) phases.push('…');
  const cutShort =
    turn.end === 'failed' ? t('outcome.failed') : turn.end === 'interrupted' && t('outcome.interrupted');
  return (
    <details class="journal-turn">
      <summary>
        <span class="journal-turns">{turn.number}</span>
        <span class="journal-goal">{words(turn.request) || <i>{t('noRequest')}</i>}</span>
        <span class="journal-signals">{turn.abandoned ? t('withdrawn') : cutShort || phases.join(', ')}</span>
      </summary>
      <FactSheet view={view} asked={requestOf(turn)} sheet={turn} />
    </details>
  );
}
