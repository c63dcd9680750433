import {
  ChevronsUpDown,
  ClipboardCopy,
  type IconNode,
  List,
  Play,
  Search,
  Share,
  TriangleAlert,
} from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../frame/Icon.tsx';
import { type Depth, DEPTHS } from './depths.ts';
import type { Region } from './page.ts';

export interface Offers {
  hasSearch?: boolean;
}

export function Toolbar({
  view,
  journal,
  t,
  depth,
  hasSearch,
}: Region & Offers & { depth: Depth }): JSX.Element {
  const isOnSite = view.root !== undefined;
  const hasChanges = isOnSite && journal.files.length > 0;
  const hasHistory = view.tree.session.turns.some(
    ({ abandoned, entries }) =>
      abandoned ||
      entries.some((entry) => entry.superseded || (entry.type === 'step' && entry.attempts?.length)),
  );
  const tool = (action: string, icon: IconNode, name: string): JSX.Element => (
    <button type="button" class="button quiet" data-action={action} aria-label={name} title={name}>
      <Icon icon={icon} />
    </button>
  );
  const action = (name: 'search' | 'replay' | 'share', icon: IconNode): JSX.Element => (
    <button type="button" class="button needs-script" data-action={name} title={t(name)}>
      <Icon icon={icon} /> {t(name)}
    </button>
  );
  return (
    <div class="toolbar" role="group" aria-label={t('controls')}>
      <div class="depths needs-script" role="group" aria-label={t('depth')}>
        {DEPTHS.filter((each) => each !== 'changes' || hasChanges).map((each) => (
          <button type="button" data-action="depth" value={each} aria-pressed={each === depth}>
            {t(each)}
          </button>
        ))}
      </div>
      <div class="tools needs-script">
        {hasHistory && (
          <label title={t('surfaceHint')}>
            <input type="checkbox" role="switch" name="surface" /> {t('surface')}
          </label>
        )}
        {tool('next-failure', TriangleAlert, t('nextFailure'))}
        {tool('toggle-all', ChevronsUpDown, t('toggleAll'))}
        {isOnSite && tool('copy-markdown', ClipboardCopy, t('copyMarkdown'))}
      </div>
      <div class="actions">
        <button type="button" class="button" popovertarget="outline">
          <Icon icon={List} /> {t('outline')}
        </button>
        {hasSearch && action('search', Search)}
        {action('replay', Play)}
        {isOnSite && action('share', Share)}
      </div>
    </div>
  );
}
