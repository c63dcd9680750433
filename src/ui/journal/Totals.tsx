import type { JSX } from 'preact';
import type { TestFact } from '../../model/journal.ts';
import { formats } from '../../model/words/format.ts';
import { allMended } from '../../analysis/journal/checks/mended.ts';
import { type JournalProps, wordsFor } from './context.ts';
import { Lines } from './parts.tsx';

export function Totals({
  journal: { totals, items, turns },
  language,
}: Omit<JournalProps, 'href'>): JSX.Element {
  const t = wordsFor(language);
  const runs = (label: 'total.runs' | 'total.checks', facts: TestFact[]): string | false => {
    const count = (wanted: TestFact['result']): number =>
      facts.filter(({ result }) => result === wanted).length;
    const [failed, unknown] = [count('failed'), count('unknown')];
    const parts = [
      t(label, { count: facts.length }),
      failed > 0 && t(allMended(facts) ? 'total.mendedRuns' : 'total.failedRuns', { count: failed }),
      unknown > 0 && t('total.unknownRuns', { count: unknown }),
    ];
    return facts.length > 0 && parts.filter(Boolean).join(', ');
  };
  const parts = [
    t('total.items', { count: items.length }),
    t('total.turns', { count: totals.turns }),
    totals.activeMs ? t('total.active', { time: formats(language).duration(totals.activeMs) }) : false,
    totals.files > 0 && (
      <>
        {t('total.files', { count: totals.files })} <Lines added={totals.added} removed={totals.removed} />
      </>
    ),
    runs(
      'total.runs',
      turns.flatMap(({ tests }) => tests),
    ),
    runs(
      'total.checks',
      turns.flatMap(({ checks }) => checks),
    ),
    totals.commits > 0 && t('total.commits', { count: totals.commits }),
    totals.decisions > 0 && t('total.decisions', { count: totals.decisions }),
    totals.open > 0 && <span class="open">{t('total.open', { count: totals.open })}</span>,
  ];
  return <ul class="journal-totals">{parts.map((part) => part && <li>{part}</li>)}</ul>;
}
