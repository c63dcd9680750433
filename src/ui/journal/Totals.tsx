import type { JSX } from 'preact';
import { formats } from '../../model/words/format.ts';
import { allMended } from '../../analysis/journal/checks/mended.ts';
import { type JournalProps, wordsFor } from './context.ts';
import { Lines } from './parts.tsx';

export function Totals({
  journal: { totals, items, turns },
  language,
}: Omit<JournalProps, 'href'>): JSX.Element {
  const t = wordsFor(language);
  const { passed, failed, unknown } = totals.tests;
  const runs = [
    t('total.runs', { count: passed + failed + unknown }),
    failed > 0 && t(allMended(turns) ? 'total.mendedRuns' : 'total.failedRuns', { count: failed }),
    unknown > 0 && t('total.unknownRuns', { count: unknown }),
  ];
  const checks = turns.flatMap((turn) => turn.checks);
  const failedChecks = checks.filter(({ result }) => result === 'failed');
  const checkRuns = [
    t('total.checks', { count: checks.length }),
    failedChecks.length > 0 &&
      t(failedChecks.every(({ resolvedBy }) => resolvedBy) ? 'total.mendedRuns' : 'total.failedRuns', {
        count: failedChecks.length,
      }),
  ];
  const parts = [
    t('total.items', { count: items.length }),
    t('total.turns', { count: totals.turns }),
    totals.activeMs ? t('total.active', { time: formats(language).duration(totals.activeMs) }) : false,
    totals.files > 0 && (
      <>
        {t('total.files', { count: totals.files })} <Lines added={totals.added} removed={totals.removed} />
      </>
    ),
    passed + failed + unknown > 0 && runs.filter(Boolean).join(', '),
    checks.length > 0 && checkRuns.filter(Boolean).join(', '),
    totals.commits > 0 && t('total.commits', { count: totals.commits }),
    totals.decisions > 0 && t('total.decisions', { count: totals.decisions }),
    totals.open > 0 && <span class="open">{t('total.open', { count: totals.open })}</span>,
  ];
  return <ul class="journal-totals">{parts.map((part) => part && <li>{part}</li>)}</ul>;
}
