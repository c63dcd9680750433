// Shows one frame on the real transcript. The stylesheet hides whatever follows the elements marked `data-edge`,
// so a frame touches a handful of elements however long the session is.
import type { Cue, TranscriptPart } from '../../analysis/replay/script.ts';
import type { Frame, Timeline } from '../../analysis/replay/timeline.ts';
import { currentDepth } from '../session/client/depth.ts';
import { elementOf, pathTo } from './elements.ts';
import { Typing } from './typing.ts';
import { later, t } from './words.ts';

/** After a jump, this many earlier cues are made to look as if they had just played. */
const LEAD_IN = 24;

type Flags = Map<HTMLElement, string>;

export class Stage {
  /** The element at which the page now ends. */
  edge: HTMLElement | undefined;
  readonly #transcript: HTMLElement;
  readonly #timeline: Timeline;
  readonly #flags = { edge: new Map() as Flags, status: new Map() as Flags, running: new Map() as Flags };
  readonly #opened = new Set<HTMLDetailsElement>();
  readonly #labelled = new Set<HTMLElement>();
  #index: number | undefined;
  #share = 1;
  #playing = false;
  #typing: Typing | undefined;

  constructor(transcript: HTMLElement, timeline: Timeline) {
    this.#transcript = transcript;
    this.#timeline = timeline;
  }

  /** What is being written, if anything is. */
  get typed(): HTMLElement | undefined {
    return this.#typing?.copy;
  }

  /** Returns whether the page changed. */
  show({ index, cue, share, ended }: Frame, playing: boolean): boolean {
    const moved = index !== this.#index || !this.edge?.isConnected;
    if (!moved && share === this.#share && playing === this.#playing) return false;
    if (moved || share === 1) this.#stopTyping();
    if (moved) this.#moveTo(index, cue);
    this.#playing = playing;
    this.#mark(cue, ended);
    this.#share = share;
    const message = this.edge?.matches('.prose')
      ? this.edge
      : this.edge?.querySelector<HTMLElement>('.prose');
    if (share < 1 && message) (this.#typing ??= new Typing(message)).show(share);
    return true;
  }

  /** Looks for the elements again at the next frame, since a part of the page has loaded. */
  refresh(): void {
    this.#index = undefined;
  }

  /** Undoes everything, but for the folds around the element that the reader is left at. */
  clear(place?: HTMLElement): void {
    this.#stopTyping();
    for (const name of ['edge', 'status', 'running'] as const) this.#flag(name, new Map());
    for (const element of this.#labelled) delete element.dataset.later;
    const isFull = currentDepth() === 'full';
    for (const fold of this.#opened)
      fold.open &&= (isFull && fold.matches('.work')) || (fold !== place && fold.contains(place ?? null));
  }

  #stopTyping(): void {
    this.#typing?.copy.remove();
    this.#typing = undefined;
  }

  #moveTo(index: number, cue: Cue): void {
    const from = this.#index !== undefined && this.#index < index ? this.#index + 1 : 0;
    for (let passed = Math.max(from, index - LEAD_IN); passed <= index; passed++) this.#unfold(passed);
    this.#index = index;
    let place: TranscriptPart | undefined = cue.edge;
    for (this.edge = undefined; place && !this.edge; place = place.parent) this.edge = elementOf(place);
  }

  #unfold(index: number): void {
    const { place, settles, stream } = this.#timeline.cues[index]!;
    const element = settles ? undefined : elementOf(place);
    if (!element) return;
    // A streamed block is opened so that it can be watched; any other stays folded, as on the page.
    for (const fold of pathTo(element, this.#transcript).slice(stream ? 0 : 1)) {
      if (!(fold instanceof HTMLDetailsElement) || fold.open) continue;
      fold.open = true;
      this.#opened.add(fold);
    }
    const { pause } = this.#timeline.starts[index]!;
    if (pause === undefined) return;
    const labelled = this.#outermostOpenedBy(element, index);
    labelled.dataset.later = later(pause);
    this.#labelled.add(labelled);
  }

  /** Where to put a pause's label: above the turn or step that starts, not above its first line. */
  #outermostOpenedBy(element: HTMLElement, index: number): HTMLElement {
    const { anchors, cues } = this.#timeline;
    const { turn } = cues[index]!.place;
    if (anchors.get(turn)?.cue === index) return document.getElementById(turn) ?? element;
    const entry = element.closest<HTMLElement>('[data-entry]');
    return entry && (entry === element || anchors.get(entry.id)?.cue === index) ? entry : element;
  }

  #mark({ running }: Cue, ended: boolean): void {
    const path = this.edge && !ended ? pathTo(this.edge, this.#transcript) : [];
    const edge: Flags = new Map(path.map((element, depth) => [element, depth === 0 ? 'last' : 'around']));
    const status: Flags = new Map();
    const say = (summary: HTMLElement | null, words: string): unknown =>
      summary && status.set(summary, words);
    // These folds' summaries count work that is still to come.
    for (const fold of path.slice(1))
      if (fold.matches('.work, .group')) say(fold.querySelector('summary'), t('working'));
    const unfinished = running.flatMap((place) => elementOf(place) ?? []);
    for (const element of unfinished) say(element.querySelector('summary'), t('running'));
    this.#flag('edge', edge);
    this.#flag('status', status);
    this.#flag(
      'running',
      new Map(unfinished.map((element) => [element, this.#playing ? 'playing' : 'paused'])),
    );
  }

  /** Writes only what differs, as each write makes the browser restyle the element's later siblings. */
  #flag(name: 'edge' | 'status' | 'running', wanted: Flags): void {
    const had = this.#flags[name];
    for (const element of had.keys()) if (!wanted.has(element)) delete element.dataset[name];
    for (const [element, value] of wanted) if (had.get(element) !== value) element.dataset[name] = value;
    this.#flags[name] = wanted;
  }
}
