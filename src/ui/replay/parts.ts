// Has the page load its slots and subagents before the playhead gets to them.
import type { Cue, TranscriptPart } from '../../analysis/replay/script.ts';
import { all } from '../session/client/dom.ts';
import { fillSlot } from '../session/client/slots.ts';
import { locate } from '../session/client/reveal.ts';
import { elementOf, OWN } from './elements.ts';

const CUES_AHEAD = 40;

async function load(place: TranscriptPart): Promise<void> {
  await locate(place.anchor);
  // Some parts have no anchor, so the turn's slots are filled until the part appears.
  const turn = document.getElementById(place.turn);
  for (const slot of turn ? all(`[data-slot]${OWN}`, turn) : []) if (!elementOf(place)) await fillSlot(slot);
}

export class PartLoader {
  readonly #cues: Cue[];
  /** Parts that failed to load, which are not requested again at every frame. */
  readonly #lost = new Set<TranscriptPart>();
  #checked = { from: 0, to: 0 };
  #readingAhead = false;

  constructor(cues: Cue[]) {
    this.#cues = cues;
  }

  isLost = (place: TranscriptPart): boolean => this.#lost.has(place);

  /** A promise only if there is something to wait for. */
  need(place: TranscriptPart): Promise<void> | undefined {
    return this.#lost.has(place) || elementOf(place) ? undefined : this.#fetch(place);
  }

  retry(): void {
    this.#lost.clear();
  }

  async readAhead(index: number): Promise<void> {
    if (index < this.#checked.from || index > this.#checked.to) this.#checked = { from: index, to: index };
    if (this.#readingAhead) return;
    this.#readingAhead = true;
    const checked = this.#checked;
    while (checked === this.#checked && checked.to < Math.min(index + CUES_AHEAD, this.#cues.length)) {
      const loading = this.need(this.#cues[checked.to++]!.place);
      if (loading) await loading;
    }
    this.#readingAhead = false;
  }

  async #fetch(place: TranscriptPart): Promise<void> {
    if (place.parent) await this.need(place.parent);
    // A failure shows as a missing element, which the dock reports.
    await load(place).catch(() => {});
    if (!elementOf(place)) this.#lost.add(place);
  }
}
