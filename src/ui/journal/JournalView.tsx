import type { ComponentChildren, JSX } from 'preact';
import { type JournalProps, wordsFor } from './context.ts';
import { ItemRow } from './rows.tsx';
import { Totals } from './Totals.tsx';

/** Indexes into `journal.items`, as for `slice`. */
interface ItemRange {
  from?: number;
  to?: number;
}

/** Up to so many items get two lines each; more get one, so that a hundred fit three screens. */
const MOST_ROOMY_ITEMS = 40;

/** `children` follow the items: the place for a control that loads those left out of the range. */
export function JournalView({
  children,
  ...props
}: JournalProps & ItemRange & { children?: ComponentChildren }): JSX.Element {
  const { journal, language } = props;
  const t = wordsFor(language);
  if (journal.items.length === 0) return <p class="journal muted">{t('empty')}</p>;
  return (
    <div class="journal" data-dense={journal.items.length > MOST_ROOMY_ITEMS ? '' : undefined}>
      <Totals journal={journal} language={language} />
      <JournalItems {...props} />
      {children}
      {journal.model && <p class="journal-credit">{t('modelNote', { model: journal.model })}</p>}
    </div>
  );
}

/** The rows alone, to add to a `JournalView` that showed an earlier range. */
export function JournalItems({
  journal,
  language,
  href,
  from,
  to,
  sheet,
}: JournalProps & ItemRange & { sheet?: ComponentChildren }): JSX.Element {
  const view = { t: wordsFor(language), href };
  const { items } = journal;
  const turns = new Map(journal.turns.map((turn) => [turn.number, turn]));
  return (
    <>
      {items.slice(from, to).map((item) => (
        <ItemRow
          view={view}
          item={item}
          turns={item.turns.flatMap((number) => turns.get(number) ?? [])}
          roomy={items.length <= MOST_ROOMY_ITEMS}
          open={items.length === 1}
          sheet={items.length > 1 ? sheet : undefined}
        />
      ))}
    </>
  );
}
