// Entering and leaving replay. Loaded on first use, with its stylesheet.
import { render } from 'preact';
import type { Journal } from '../../model/journal.ts';
import type { SessionTree } from '../../model/session.ts';
import { timeOf } from '../../analysis/replay/moment.ts';
import { timelineOf } from '../../analysis/replay/timeline.ts';
import dockStyles from './dock.css?raw' with { type: 'text' };
import stageStyles from './replay.css?raw' with { type: 'text' };
import { all } from '../session/client/dom.ts';
import { isShown } from '../session/client/place.ts';
import { linkedMoment, setLinkedMoment } from './address.ts';
import { Waiting } from './Dock.tsx';
import { holdStill, LEAVING_BUTTONS, readersAnchor, readersPlace, showWholeTranscript } from './reader.ts';
import { createShow, type Show } from './show.tsx';
import { t } from './words.ts';

/** What replay needs from the page that it plays on. */
export interface ReplayPage {
  /** In milliseconds. */
  pauseCeiling: number;
  /** The turns that the page shows. The journal adds work items and commits to the scrubber. */
  loadData(): Promise<{ tree: SessionTree; journal?: Journal }>;
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(stageStyles + dockStyles);
document.adoptedStyleSheets.push(sheet);

/** Set while the dock is open. */
let leaveReplay: (() => void) | undefined;

function setPressed(state: 'true' | null): void {
  for (const control of all('[data-action="replay"]')) control.ariaPressed = state;
}

/** Plays from where the reader is, or waits at the moment that the address names. */
export function startReplay(page: ReplayPage): void {
  const transcript = document.querySelector<HTMLElement>('.transcript');
  if (leaveReplay || !transcript) return;
  const opener = document.activeElement;
  const linked = linkedMoment();
  const running = new AbortController();
  const { signal } = running;
  const dock = document.body.appendChild(document.createElement('section'));
  dock.className = 'replay-dock';
  dock.ariaLabel = t('replay');
  let show: Show | undefined;
  let restoreView: (() => void) | undefined;

  const leave = (): void => {
    leaveReplay = undefined;
    setPressed(null);
    running.abort();
    const newest = show?.follower.following ? show.stage.edge : undefined;
    const place = newest && isShown(newest) ? newest : readersPlace();
    const hadFocus = dock.contains(document.activeElement);
    holdStill(place, () => {
      show?.stage.clear(place);
      delete document.documentElement.dataset.replay;
    });
    render(null, dock);
    dock.remove();
    restoreView?.();
    setLinkedMoment(undefined);
    if (hadFocus && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };

  const begin = async (): Promise<void> => {
    render(<Waiting text={t('loading')} leave={leave} />, dock);
    const data = await page.loadData().catch(() => undefined);
    if (signal.aborted) return;
    if (!data) return render(<Waiting text={t('failed')} retry={begin} leave={leave} />, dock);
    const timeline = timelineOf(data.tree, page.pauseCeiling, data.journal);
    if (timeline.cues.length === 0) return render(<Waiting text={t('empty')} leave={leave} />, dock);

    const moment = linked ?? { anchor: readersAnchor() ?? '', offset: 0 };
    const restore = showWholeTranscript();
    // A reader who came by a replay link has no earlier view to restore.
    if (!linked) restoreView = restore;
    document.documentElement.dataset.replay = '';
    show = createShow(timeline, {
      transcript,
      dock,

      leave,
      signal,
    });
    show.player.seek(timeOf(timeline, moment) ?? 0);
    if (!linked && show.player.time < timeline.duration) show.player.play();
    dock.querySelector<HTMLElement>('.primary')?.focus();
  };

  // Switching to the journal leaves replay, which plays only the transcript.
  const onClick = ({ target }: Event): unknown => (target as Element).closest(LEAVING_BUTTONS) && leave();
  addEventListener('click', onClick, { signal, capture: true });
  leaveReplay = leave;
  setPressed('true');
  void begin();
}

export function toggleReplay(page: ReplayPage): void {
  if (leaveReplay) leaveReplay();
  else startReplay(page);
}
