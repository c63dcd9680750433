import { type IconNode, Link, Pause, Play, RotateCcw, StepBack, StepForward, X } from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../frame/Icon.tsx';
import type { Frame, Timeline } from '../../analysis/replay/timeline.ts';
import { Scrubber } from './Scrubber.tsx';
import { clockTime, later, t } from './words.ts';

const SPEEDS = [0.5, 1, 2, 4, 8, 16];

export interface Controls {
  toggle(): void;
  step(direction: 1 | -1): void;
  seek(time: number): void;
  setSpeed(speed: number): void;
  hint(text: string | undefined): void;
  resume(): void;
  copyLink(): void;
  leave(): void;
}

interface Props {
  timeline: Timeline;
  frame: Frame;
  time: number;
  speed: number;
  playing: boolean;
  following: boolean;
  /** A status message, which screen readers announce. */
  notice?: string;
  hint?: string;
  controls: Controls;
}

const button = (name: string, label: string, icon: IconNode, onClick: () => void): JSX.Element => (
  <button class={`button ${name}`} title={label} aria-label={label} onClick={onClick}>
    <Icon icon={icon} />
  </button>
);

export function Dock({
  timeline,
  frame,
  time,
  speed,
  playing,
  following,
  notice,
  hint,
  controls,
}: Props): JSX.Element {
  const { cue, pause, ended } = frame;
  const where = t('turnOf', { number: cue.turn, last: timeline.cues.at(-1)!.turn });
  const clock = `${clockTime(time)} / ${clockTime(timeline.duration)}`;
  const [label, icon] = playing ? [t('pause'), Pause] : ended ? [t('again'), RotateCcw] : [t('play'), Play];
  const news = notice ?? (ended && !hint ? t('ended') : undefined);
  return (
    <>
      <div class="transport">
        {button('quiet', t('back'), StepBack, () => controls.step(-1))}
        {button(ended ? 'primary again' : 'primary', label, icon, controls.toggle)}
        {button('quiet', t('forward'), StepForward, () => controls.step(1))}
      </div>
      <Scrubber
        timeline={timeline}
        time={time}
        // A value that changed every second would have a screen reader talk without end.
        valueText={playing ? where : `${where}, ${clock}`}
        onSeek={controls.seek}
        onHint={controls.hint}
      />
      <p class="readout">
        <b>{where}</b>
        <span class="remarks">
          <span role="status">{news}</span>
          {!news && (hint ?? (pause ? <b>{later(pause)}</b> : t(`timing.${cue.timing}`)))}
        </span>
        <span class="clock">{clock}</span>
      </p>
      <div class="options">
        {!following && (
          <button class="button resume" aria-label={t('resume')} onClick={controls.resume}>
            {t('resumeShort')}
          </button>
        )}
        <select
          class="field"
          title={t('speed')}
          aria-label={t('speed')}
          value={speed}
          onChange={(event) => controls.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((value) => (
            <option value={value}>{value}×</option>
          ))}
        </select>
        {button('quiet copy-moment', t('copy'), Link, controls.copyLink)}
        {button('quiet', t('leave'), X, controls.leave)}
      </div>
    </>
  );
}

/** What the dock holds until there is something to play. */
export function Waiting({
  text,
  retry,
  leave,
}: {
  text: string;
  retry?: () => void;
  leave(): void;
}): JSX.Element {
  return (
    <div class="waiting">
      <p role="status">{text}</p>
      {retry && (
        <button class="button" onClick={retry}>
          {t('retry')}
        </button>
      )}
      {button('quiet', t('leave'), X, leave)}
    </div>
  );
}
