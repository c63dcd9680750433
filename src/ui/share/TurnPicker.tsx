import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatRanges, parseRanges } from '../../analysis/export/ranges.ts';
import type { TurnPreview } from '../../analysis/export/outlook.ts';
import { t } from './words.ts';

interface Props {
  turns: TurnPreview[];
  /** Absent for all. */
  picked?: number[];
  onPick(picked: number[] | undefined): void;
}

export function TurnPicker({ turns, picked, onPick }: Props): JSX.Element {
  const numbers = turns.map(({ number }) => number);
  const chosen = new Set(picked ?? numbers);
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState<string>();
  const lastTicked = useRef(0);

  function pick(next: number[]): void {
    setTyped(undefined);
    // Undefined stands for all turns, including any that a growing log adds.
    onPick(next.length === numbers.length ? undefined : next);
  }

  /** With Shift, every turn since the last one ticked follows it. */
  function tick(index: number, checked: boolean, extend: boolean): void {
    const other = extend ? lastTicked.current : index;
    const isInSpan = (at: number): boolean => Math.min(index, other) <= at && at <= Math.max(index, other);
    lastTicked.current = index;
    pick(numbers.filter((number, at) => (isInSpan(at) ? checked : chosen.has(number))));
  }

  function type(text: string): void {
    setTyped(text);
    try {
      onPick(parseRanges(text, numbers));
    } catch {
      // Keeping the last good range would export turns that the field no longer shows.
      onPick([]);
    }
  }

  const isBad = Boolean(typed?.trim()) && chosen.size === 0;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {t('turns')}
        <span class="muted">
          {t(chosen.size === turns.length ? 'allTurns' : 'someTurns', {
            count: chosen.size,
            total: turns.length,
          })}
        </span>
      </summary>
      <div class="share-row">
        <input
          class="field"
          aria-label={t('range')}
          placeholder="1-3,7"
          aria-invalid={isBad}
          value={typed ?? formatRanges([...chosen])}
          onInput={(event) => type(event.currentTarget.value)}
        />
        <button class="button" onClick={() => pick(numbers)}>
          {t('all')}
        </button>
        <button class="button" onClick={() => pick([])}>
          {t('none')}
        </button>
      </div>
      {isBad && <p class="bad">{t('badRange', { turns: formatRanges(numbers) })}</p>}
      <div class="share-turns">
        {isOpen &&
          turns.map(({ number, request, hasImage }, index) => (
            <label key={number} class="share-tick">
              <input
                type="checkbox"
                checked={chosen.has(number)}
                onClick={(event) => tick(index, event.currentTarget.checked, event.shiftKey)}
              />
              <span class="muted">{number}</span>{' '}
              <span>{request || t(hasImage ? 'image' : 'noRequest')}</span>
            </label>
          ))}
      </div>
    </details>
  );
}
