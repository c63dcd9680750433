// The journal in words. Each fact ends with the address of its evidence.
import { formats } from '../../../model/words/format.ts';
import { andMore } from '../../journal/and-more.ts';
import { allMended } from '../../journal/checks/mended.ts';
import type { Evidence, FileFact, Journal, OpenItem, Outcome, WorkItem } from '../../../model/journal.ts';
import { formatRanges } from '../ranges.ts';
import type { Sheet } from './sheet.ts';

export const OUTCOMES: Record<Outcome, string> = {
  finished: 'Finished',
  failed: 'Failed',
  interrupted: 'Interrupted',
  running: 'Still running',
  waiting: 'Waiting for the user',
};

export const OPEN_KINDS: Record<OpenItem['kind'], string> = {
  unfinished: 'Unfinished request',
  undelivered: 'Asked for, and not seen in the log',
  contradicted: 'Claim that the user contradicted',
  'failing-check': 'Failing check with no later pass',
  weakened: 'Weakened check',
  'no-test': 'Edited, and no test ran',
  'failing-test': 'Failing test with no later pass',
  'unknown-test': 'Test with an unknown result',
  'untested-edits': 'Edited after the last test',
  denied: 'Denied',
  approval: 'Waiting for approval',
  question: 'Unanswered question',
  todo: 'Unfinished todo',
  error: 'Error',
  summary: 'Open point',
};

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const address = ({ anchor, session }: Evidence): string =>
  session ? `${anchor} in subagent ${session}` : anchor;

const cite = ({ evidence, byModel }: { evidence: Evidence; byModel?: true }): string =>
  `(${address(evidence)}${byModel ? ', model-written' : ''})`;

const later = (what: string, evidence: Evidence | undefined): string =>
  evidence ? `, ${what} (${address(evidence)})` : '';

export const openLine = (item: OpenItem, words: string = item.text): string =>
  `${OPEN_KINDS[item.kind]}: ${words}${andMore(item)} ${cite(item)}`;

function itemLines(sheet: Sheet, item: WorkItem): string[] {
  const file = ({ path, added, removed, inferred }: FileFact): string =>
    `${sheet.code(path)} ${inferred ? '(inferred)' : `+${added} −${removed}`}`;
  const phases = item.phases.map(({ phase, repeat }) => (repeat ? `${phase} #${repeat}` : phase));
  return [
    `Goal: ${sheet.words(item.goal.text) || 'none stated'} ${cite(item.goal)}`,
    item.result &&
      `Result: ${sheet.words(item.result.text)} ${cite(item.result)}${later('contradicted by the user', item.result.contradictedBy)}`,
    phases.length > 0 && `Phases: ${phases.join(', ')}`,
    item.files.length > 0 && `Files: ${item.files.map(file).join(', ')}`,
    ...[...item.tests, ...item.checks].map(
      (run) =>
        `${'kind' in run ? 'Check' : 'Test'}: ${sheet.code(run.command)} ${run.result}${run.failedRuns ? ` after ${counted(run.failedRuns, 'failed run')}` : ''} ${cite(run)}${later('passed later', run.resolvedBy)}`,
    ),
    ...item.weakenings.map(
      (fact) =>
        `Weakened, ${fact.kind.replace('-', ' ')}: ${sheet.code(fact.text)} ${cite(fact)}${later('undone later', fact.undoneBy)}`,
    ),
    ...item.commits.map(
      (commit) =>
        `${commit.merge ? 'Merge commit' : 'Commit'}: ${sheet.words(`${commit.hash ?? ''} ${commit.message ?? ''}`)} ${cite(commit)}`,
    ),
    ...item.deliveries.map(
      (fact) =>
        `${fact.kind === 'push' ? 'Pushed' : 'Merged'}${fact.target ? `: ${sheet.code(fact.target)}` : ''} ${cite(fact)}`,
    ),
    ...item.pullRequests.map(
      (pull) => `Pull request: ${sheet.words(`${pull.title ?? ''} ${pull.url ?? ''}`)} ${cite(pull)}`,
    ),
    ...item.decisions.map(
      (decision) =>
        `${decision.kind === 'plan' ? 'Approved plan' : 'Decision'}: ${decision.question ? `${sheet.words(decision.question)} → ` : ''}${sheet.words(decision.text)} ${cite(decision)}`,
    ),
  ].filter((line) => typeof line === 'string');
}

export function writeJournal(sheet: Sheet, journal: Journal, whole: boolean): void {
  const { turns, activeMs, files, added, removed, tests, commits } = journal.totals;
  const inferred = journal.files.length - files;
  sheet.heading(2, 'Journal');
  if (!whole)
    sheet.add(
      'This covers only what is in this export. The rest of the session may have changed the outcome.',
    );
  sheet.label(
    OUTCOMES[journal.outcome],
    counted(turns, 'turn'),
    activeMs !== undefined && `${formats('en').duration(activeMs)} active`,
    files > 0 && `${counted(files, 'file')} +${added} −${removed}`,
    inferred > 0 && counted(inferred, 'inferred file'),
    tests.passed + tests.failed + tests.unknown > 0 &&
      `test runs: ${tests.passed} passed, ${tests.failed} failed${tests.failed > 0 && allMended(journal.turns.flatMap((turn) => turn.tests)) ? ' and passed later' : ''}, ${tests.unknown} unknown`,
    commits > 0 && counted(commits, 'commit'),
    journal.model && `summaries by ${sheet.words(journal.model)}`,
  );
  if (journal.attention.length > 0) sheet.label('Needs attention');
  sheet.list(journal.attention.map((item) => openLine(item, sheet.words(item.text))));
  const withdrawn = new Set(journal.turns.flatMap(({ number, abandoned }) => (abandoned ? number : [])));
  for (const [index, item] of journal.items.entries()) {
    const turnList = `${item.turns.length === 1 ? 'turn' : 'turns'} ${formatRanges(item.turns)}`;
    sheet.label(
      `Work item ${index + 1}`,
      item.turns.every((number) => withdrawn.has(number)) ? 'Withdrawn' : OUTCOMES[item.status],
      turnList,
      item.open.length > 0 && `${item.open.length} open`,
    );
    sheet.list(itemLines(sheet, item));
  }
}
