import { registerShortcuts } from '../frame/client/keys.ts';
import { t as pageWords } from '../session/client/dom.ts';
import type { Controls } from './Dock.tsx';
import { t } from './words.ts';

const outside =
  (selector: string) =>
  ({ target }: KeyboardEvent): boolean =>
    !(target instanceof Element && target.matches(selector));

interface Moves extends Controls {
  /** To the next or previous mark. */
  jump(direction: 1 | -1): void;
  jumpToFailure(direction: 1 | -1): void;
}

/** Keys for as long as the dock is open. The page's own ways to a failure and to a link follow the playhead too. */
export function bindKeys(dock: HTMLElement, controls: Moves, signal: AbortSignal): void {
  const { jump, jumpToFailure } = controls;
  const release = registerShortcuts(
    {
      keys: [' '],
      label: t('keys.play'),
      run: controls.toggle,
      when: outside('button, summary, [type=checkbox], [type=radio]'),
    },
    {
      keys: ['ArrowLeft', 'ArrowRight'],
      label: t('keys.step'),
      run: (key) => controls.step(key === 'ArrowRight' ? 1 : -1),
      when: outside('[tabindex="0"], [type=radio]'),
    },
    { keys: ['[', ']'], label: t('keys.mark'), run: (key) => jump(key === ']' ? 1 : -1) },
    { keys: ['e', 'E'], label: pageWords('failures'), run: (key) => jumpToFailure(key === 'e' ? 1 : -1) },
    { keys: ['y'], label: pageWords('copyLink'), run: controls.copyLink },
    { keys: ['Escape'], label: t('leave'), run: controls.leave },
  );
  signal.addEventListener('abort', release);
  const onClick = (event: MouseEvent): void => {
    if (!(event.target as Element).closest('[data-action="next-failure"]')) return;
    event.preventDefault();
    jumpToFailure(1);
  };
  addEventListener('click', onClick, { signal, capture: true });

  // A slider's own keys, which work with shortcuts turned off too. Natively they would move it a millisecond.
  const sliderKeys = new Map([
    ['ArrowRight', () => controls.step(1)],
    ['ArrowUp', () => controls.step(1)],
    ['ArrowLeft', () => controls.step(-1)],
    ['ArrowDown', () => controls.step(-1)],
    ['Home', () => controls.seek(0)],
    ['End', () => controls.seek(Infinity)],
    ['PageUp', () => jump(1)],
    ['PageDown', () => jump(-1)],
  ]);
  dock.addEventListener('keydown', (event) => {
    const run = sliderKeys.get(event.key);
    if (!run || outside('[type=range]')(event) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    run();
  });
}
