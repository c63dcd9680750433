// A session from first call to last. Each mark has its own shape and place, so colour is never the only sign.
import type { JSX } from 'preact';
import { MARKS, STRIP_CELLS } from '../../analysis/digest/rows.ts';
import type { HomeView } from './Rows.tsx';

type StripMark = keyof typeof MARKS;

const MARK_ROOM = 4;
const WIDTH = STRIP_CELLS * MARK_ROOM;
const HEIGHT = 18;
const NAMES = Object.keys(MARKS) as StripMark[];
const SHAPES: Record<StripMark, (x: number) => string> = {
  edit: (x) => `M${x} 5h3v7h-3z`,
  failure: (x) => `M${x} 13h3v5h-3z`,
  commit: (x) => `M${x + 1.5} 2.2v.01`,
};

/** Spread over the whole width, however few its cells. */
const marksIn = (strip: string, mark: StripMark): string =>
  strip.replace(/./g, (cell, index: number) =>
    Number(cell) & MARKS[mark]
      ? SHAPES[mark](Math.round(((index + 0.5) * WIDTH) / strip.length - MARK_ROOM / 2))
      : '',
  );

export function Strip({ view, strip }: { view: HomeView; strip: string }): JSX.Element | null {
  if (!strip) return null;
  const drawn = NAMES.map((mark) => [mark, marksIn(strip, mark)] as const).filter(([, path]) => path);
  const label = drawn.map(([mark]) => view.t(mark)).join(', ');
  return (
    <svg
      class="strip"
      width={WIDTH}
      height={HEIGHT}
      {...(label ? { role: 'img' as const, 'aria-label': label } : { 'aria-hidden': true })}
    >
      <path class="calls" d={`M0 12.5h${WIDTH}`} />
      {drawn.map(([mark, path]) => (
        <path class={mark} d={path} />
      ))}
    </svg>
  );
}

export function StripLegend({ view }: { view: HomeView }): JSX.Element {
  return (
    <p class="strip-legend" aria-hidden="true">
      {NAMES.map((mark) => (
        <span>
          <svg class="strip" width={3 * MARK_ROOM} height={HEIGHT}>
            <path class="calls" d={`M0 12.5h${3 * MARK_ROOM}`} />
            <path class={mark} d={SHAPES[mark](MARK_ROOM)} />
          </svg>
          {view.t(mark)}
        </span>
      ))}
    </p>
  );
}
