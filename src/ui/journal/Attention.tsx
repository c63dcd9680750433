import type { JSX } from 'preact';
import type { OpenItem } from '../../model/journal.ts';
import { TriangleAlert } from 'lucide';
import { Icon } from '../frame/Icon.tsx';
import { words } from '../transcript/text.tsx';
import { type JournalProps, type JournalContext, wordsFor } from './context.ts';
import { ByModel, Cite, List, Tag } from './parts.tsx';

/** The list sits in every page's first load. The journal has the rest, each in its work item. */
const MOST_LISTED = 30;

/** Renders nothing when nothing is open. Points past the first `shown` are folded. */
export function Attention({
  journal,
  language,
  href,
  shown = 3,
}: JournalProps & { shown?: number }): JSX.Element | null {
  if (journal.attention.length === 0) return null;
  const unlisted = journal.attention.length - MOST_LISTED;
  const view = { t: wordsFor(language), href };
  return (
    <div class="attention">
      <h2>
        <Icon icon={TriangleAlert} /> {view.t('attention')}
      </h2>
      <List t={view.t} items={journal.attention.slice(0, MOST_LISTED)} shown={shown}>
        {(item) => <OpenPoint view={view} item={item} />}
      </List>
      {unlisted > 0 && <p class="muted">{view.t('moreInJournal', { count: unlisted })}</p>}
    </div>
  );
}

const IS_CODE = new Set<OpenItem['kind']>([
  'failing-test',
  'failing-check',
  'weakened',
  'no-test',
  'unknown-test',
  'untested-edits',
  'denied',
]);

export function OpenPoint({ view, item }: { view: JournalContext; item: OpenItem }): JSX.Element {
  const { t } = view;
  const { kind, text, count = 0, turn } = item;
  const label = t(kind === 'failing-test' && count > 0 ? 'open.failing-count' : `open.${kind}`, { count });
  return (
    <span class="open-point" data-kind={kind}>
      <Cite view={view} evidence={item.evidence}>
        <b>{label}</b>{' '}
        {IS_CODE.has(kind) ? (
          <code>
            {words(text)}
            {kind !== 'failing-test' && count > 1 && ', …'}
          </code>
        ) : (
          words(text)
        )}
        {item.inferred && <Tag>{t('file.inferred')}</Tag>}
        <ByModel t={t} of={item} /> <span class="journal-note">{t('turn', { number: turn })}</span>
      </Cite>
    </span>
  );
}
