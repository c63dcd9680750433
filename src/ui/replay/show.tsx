// A replay in progress: joins the player to the stage, the dock and the page's address.
import { render } from 'preact';
import { momentAt } from '../../analysis/replay/moment.ts';
import { type Clock, Player } from '../../analysis/replay/player.ts';
import { frameAt, lastUpTo, neighbour, type Timeline } from '../../analysis/replay/timeline.ts';
import { onContent, sessionRoot, t as pageWords } from '../session/client/dom.ts';
import { linkTo, setLinkedMoment } from './address.ts';
import { type Controls, Dock } from './Dock.tsx';
import { Follower, reducedMotion, type FollowedElement } from './follower.ts';
import { PartLoader } from './parts.ts';
import { markLabel } from './Scrubber.tsx';
import { bindKeys } from './shortcuts.ts';
import { Stage } from './stage.ts';
import { t } from './words.ts';

const browserClock: Clock = {
  now: () => performance.now(),
  nextFrame(callback) {
    const frame = requestAnimationFrame(callback);
    return () => cancelAnimationFrame(frame);
  },
};

const NOTICE_TIME = 2500;
/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY = { paused: 300, playing: 1000 };

export interface Setting {
  transcript: HTMLElement;
  dock: HTMLElement;
  leave(): void;
  /** Aborts on leaving. */
  signal: AbortSignal;
}

export interface Show {
  player: Player;
  stage: Stage;
  follower: Follower;
}

/** The outline then marks the turn that plays, and not the one at the top of the screen. */
function tellOutline(turn: string | undefined): void {
  const { dataset } = sessionRoot();
  if (turn === undefined) delete dataset.playing;
  else if (turn !== dataset.playing) dataset.playing = turn;
}

export function createShow(timeline: Timeline, { transcript, dock, leave, signal }: Setting): Show {
  const player = new Player(timeline, browserClock, update);
  const stage = new Stage(transcript, timeline);
  const parts = new PartLoader(timeline.cues);
  const subject = (): FollowedElement => ({
    element: stage.typed ?? stage.edge,
    growing: stage.typed !== undefined,
  });
  const follower = new Follower(dock, subject, update, signal);
  let hint: string | undefined;
  let notice: string | undefined;
  let noticeTimer: number | undefined;
  let addressTimer: number | undefined;
  /** The cue that was last found to need no loading. */
  let present: number | undefined;

  function link(): void {
    clearTimeout(addressTimer);
    addressTimer = undefined;
    setLinkedMoment(momentAt(timeline, player.time));
  }

  function tell(text: string | undefined): void {
    notice = text;
    clearTimeout(noticeTimer);
    if (text) noticeTimer = window.setTimeout(() => tell(undefined), NOTICE_TIME);
    update();
  }

  /** Moves the playhead, and has the page follow it again. */
  function act(move: () => void): void {
    follower.following = true;
    parts.retry();
    present = undefined;
    move();
    follower.follow();
  }

  const controls: Controls = {
    toggle: () => (player.playing ? player.pause() : act(() => player.play())),
    step: (direction) => act(() => player.step(direction)),
    seek: (time) => act(() => player.seek(time)),
    setSpeed(speed) {
      player.speed = speed;
      update();
    },
    hint(text) {
      hint = text;
      update();
    },
    resume() {
      act(update);
      dock.querySelector<HTMLElement>('.primary')?.focus();
    },
    async copyLink() {
      link();
      try {
        await navigator.clipboard.writeText(linkTo(momentAt(timeline, player.time)));
        tell(t('copied'));
      } catch {
        player.pause();
        tell(t('notCopied'));
      }
    },
    leave,
  };

  function jump(direction: 1 | -1): void {
    const time = neighbour(timeline.marks, player.time, direction);
    controls.seek(time ?? direction * Infinity);
    if (time !== undefined)
      tell(markLabel(timeline, timeline.marks[lastUpTo(timeline.marks, 'time', time)]!));
  }

  const failures = timeline.marks.filter(({ kind }) => kind === 'failure');

  function jumpToFailure(direction: 1 | -1): void {
    const time = neighbour(failures, player.time, direction);
    if (time === undefined) return tell(pageWords('noFailure'));
    player.pause();
    controls.seek(time);
  }

  function update(): void {
    if (signal.aborted) return;
    const { time, speed, playing } = player;
    const frame = frameAt(timeline, time);
    if (reducedMotion.matches) frame.share = 1;
    if (frame.index !== present && !player.held) {
      const loading = parts.need(frame.cue.edge);
      player.held = loading !== undefined;
      if (!loading) present = frame.index;
      void loading?.then(() => {
        player.held = false;
        stage.refresh();
        update();
      });
    }
    const changed = !player.held && stage.show(frame, playing);
    if (!player.held) void parts.readAhead(frame.index);
    const trouble = player.held ? t('loading') : parts.isLost(frame.cue.edge) ? t('partMissing') : undefined;
    const state = { timeline, frame, time, speed, playing, hint, controls };
    render(<Dock {...state} following={follower.following} notice={notice ?? trouble} />, dock);
    if (changed) follower.follow();
    tellOutline(follower.following ? String(frame.cue.turn) : undefined);
    if (!playing) clearTimeout(addressTimer);
    if (!playing || addressTimer === undefined)
      addressTimer = window.setTimeout(link, ADDRESS_DELAY[playing ? 'playing' : 'paused']);
  }

  // A link to a part that is still to come, as in the outline, takes the playhead there.
  const seekAhead = (hash: string): boolean => {
    const beat = timeline.anchors.get(hash.slice(1));
    if (!beat || beat.time <= player.time) return false;
    controls.seek(timeline.ends[beat.cue]!.time);
    return true;
  };
  const onClick = (event: MouseEvent): void => {
    const clicked = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]:not([data-copy])');
    if (clicked && !event.ctrlKey && !event.metaKey && seekAhead(clicked.hash)) event.preventDefault();
  };
  addEventListener('click', onClick, { signal, capture: true });
  addEventListener('hashchange', () => seekAhead(location.hash), { signal });
  // A watched session's page may replace the very turn that is playing.
  onContent(() => stage.edge?.isConnected === false && update());
  bindKeys(dock, { ...controls, jump, jumpToFailure }, signal);
  signal.addEventListener('abort', () => {
    player.pause();
    tellOutline(undefined);
    clearTimeout(addressTimer);
  });
  return { player, stage, follower };
}
