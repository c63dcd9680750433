import { Component, type JSX, type TargetedPointerEvent } from 'preact';
import type { Mark } from '../../analysis/replay/marks.ts';
import { frameAt, lastUpTo, type Timeline } from '../../analysis/replay/timeline.ts';
import { clockTime, t } from './words.ts';

const WIDTH = 1000;
/** How near, in pixels, the pointer must be to take a mark. */
const REACH = 6;
/** Marks nearer to one another than this, in the units of `WIDTH`, would merge into a band. */
const SPACING = { turn: 20, item: 20, failure: 8, commit: 12 };
/** Above this many, marks are drawn more lightly. */
const MANY_MARKS = 80;

const SHAPES: Record<Mark['kind'], string> = { turn: '12v8', item: '10v12', failure: '1v7', commit: '27v0' };

class MarkLayer extends Component<{ timeline: Timeline }> {
  override shouldComponentUpdate(): boolean {
    return false;
  }

  render(): JSX.Element {
    const { marks, duration } = this.props.timeline;
    const paths = { turn: '', item: '', failure: '', commit: '' };
    const free = { turn: 0, item: 0, failure: 0, commit: 0 };
    for (const { kind, time } of marks) {
      const x = (time / (duration || 1)) * WIDTH;
      if (x < free[kind]) continue;
      paths[kind] += `M${x.toFixed(1)} ${SHAPES[kind]}`;
      free[kind] = x + SPACING[kind];
      if (kind === 'item') free.turn = free.item;
    }
    return (
      <svg
        viewBox={`0 0 ${WIDTH} 32`}
        preserveAspectRatio="none"
        aria-hidden="true"
        data-dense={marks.length > MANY_MARKS || undefined}
      >
        {Object.entries(paths).map(([kind, path]) => (
          <path data-mark={kind} d={path} />
        ))}
      </svg>
    );
  }
}

export function markLabel(timeline: Timeline, { kind, time, text }: Mark): string {
  const turn = t('turn', { number: frameAt(timeline, time).cue.turn });
  return [turn, kind !== 'turn' && t(`mark.${kind}`), text].filter(Boolean).join(' · ');
}

interface Props {
  timeline: Timeline;
  time: number;
  valueText: string;
  onSeek(time: number): void;
  /** Tells what lies under the pointer, or that it has left. */
  onHint(hint: string | undefined): void;
}

/** A native slider for keyboards and screen readers, under a surface on which a pointer snaps to marks. */
export function Scrubber({ timeline, time, valueText, onSeek, onHint }: Props): JSX.Element {
  const { marks, duration } = timeline;
  const onPointer = (event: TargetedPointerEvent<HTMLElement>): void => {
    const surface = event.currentTarget;
    if (event.type === 'pointerdown' && event.button === 0) {
      event.preventDefault();
      surface.setPointerCapture(event.pointerId);
      surface.querySelector('input')?.focus({ preventScroll: true });
    }
    const { left, width } = surface.getBoundingClientRect();
    const pointed = Math.min(Math.max((event.clientX - left) / width, 0), 1) * duration;
    const before = lastUpTo(marks, 'time', pointed);
    const away = (mark: Mark): number => (Math.abs(mark.time - pointed) / duration) * width;
    const [mark] = marks
      .slice(Math.max(0, before), before + 2)
      .filter((near) => away(near) <= REACH && pointed < duration)
      .sort((a, b) => away(a) - away(b));
    const { turn } = frameAt(timeline, pointed).cue;
    onHint(mark ? markLabel(timeline, mark) : `${t('turn', { number: turn })} · ${clockTime(pointed)}`);
    if (surface.hasPointerCapture(event.pointerId)) onSeek(mark?.time ?? pointed);
  };
  return (
    <div
      class="scrubber"
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onPointerLeave={() => onHint(undefined)}
    >
      <input
        type="range"
        max={duration}
        value={Math.round(time)}
        aria-label={t('position')}
        aria-valuetext={valueText}
        onInput={(event) => onSeek(event.currentTarget.valueAsNumber)}
      />
      <MarkLayer timeline={timeline} />
      <span class="played" style={{ '--played': time / (duration || 1) }} />
    </div>
  );
}
