// The small pieces that the journal's lists share.
import type { ComponentChildren, JSX } from 'preact';
import type { Evidence } from '../../model/journal.ts';
import type { JournalContext, Words } from './context.ts';

export function Cite({
  view,
  evidence,
  file,
  children,
}: {
  view: JournalContext;
  evidence: Evidence;
  file?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <>
      <a class="cite" href={view.href(evidence, file)}>
        {children}
      </a>
      {evidence.session && <Tag>{view.t('inSubagent')}</Tag>}
    </>
  );
}

/** A link to what later became of a fact, if anything did. */
export const Sequel = ({
  view,
  evidence,
  text,
}: {
  view: JournalContext;
  evidence?: Evidence;
  text: string;
}): JSX.Element | null =>
  evidence ? (
    <a class="journal-note" href={view.href(evidence)}>
      {text}
    </a>
  ) : null;

export const Tag = ({ children }: { children: ComponentChildren }): JSX.Element => (
  <>
    {' '}
    <span class="journal-tag">{children}</span>
  </>
);

export const ByModel = ({ t, of }: { t: Words; of: { byModel?: true } | undefined }): JSX.Element | null =>
  of?.byModel ? <Tag>{t('byModel')}</Tag> : null;

export const Lines = ({ added, removed }: { added: number; removed: number }): JSX.Element => (
  <span class="journal-lines">
    <span class="good">+{added}</span> <span class="bad">−{removed}</span>
  </span>
);

interface ListProps<Item> {
  t: Words;
  items: Item[];
  /** The rest is behind a fold. */
  shown?: number;
  children: (item: Item) => ComponentChildren;
}

export function List<Item>({ t, items, shown = 8, children }: ListProps<Item>): JSX.Element {
  const list = (part: Item[]): JSX.Element => (
    <ul class="journal-list">
      {part.map((item) => (
        <li>{children(item)}</li>
      ))}
    </ul>
  );
  // A fold that hides one line saves nothing.
  if (items.length <= shown + 1) return list(items);
  return (
    <>
      {list(items.slice(0, shown))}
      <details class="journal-more">
        <summary>{t('more', { count: items.length - shown })}</summary>
        {list(items.slice(shown))}
      </details>
    </>
  );
}
