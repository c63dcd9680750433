import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { words } from '../transcript/text.tsx';
import type { Preview } from './protocol.ts';
import { t } from './words.ts';

interface Props extends Pick<Preview, 'masked' | 'hasNewMasks'> {
  unticked: string[];
  onChange(unticked: string[]): void;
}

export function MaskList({ masked, hasNewMasks, unticked, onChange }: Props): JSX.Element {
  const [isOpen] = useState(hasNewMasks);
  const clear = masked.filter(({ id }) => unticked.includes(id)).length;
  return (
    <details class="masks" open={isOpen}>
      <summary>
        {t('masked')}
        <span class="muted">{t('valueCount', { count: masked.length - clear })}</span>
        {clear > 0 && <span class="muted open">{t('clearCount', { count: clear })}</span>}
      </summary>
      <p class="muted">{t(masked.length > 0 ? 'untick' : 'noMasks')}</p>
      <div class="share-turns">
        {masked.map(({ id, context, anchor, count }) => (
          <label key={id} class="share-tick">
            <input
              type="checkbox"
              checked={!unticked.includes(id)}
              onChange={({ currentTarget: { checked } }) =>
                onChange(checked ? unticked.filter((each) => each !== id) : [...unticked, id])
              }
            />
            <code>{words(context)}</code>
            <span class="muted">{`${anchor}${count > 1 ? ` ×${count}` : ''}`}</span>
          </label>
        ))}
      </div>
    </details>
  );
}
