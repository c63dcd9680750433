// What happens in a session, in the order in which a replay shows it, with the times that the log recorded.
import { inlinePrefix } from '../../model/element-ids.ts';
import { callAnchor, stepAnchor, turnAnchor } from '../../model/anchor.ts';
import { wentWrong } from '../journal/verdict.ts';
import type { Stream } from '../../model/primitives.ts';
import type { SessionTree } from '../../model/session.ts';
import type { Block, Step, ToolCall } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { callsOf, stepsOf } from '../../model/walk.ts';
import { LogClock, type Timing, type Wait } from './log-clock.ts';

/** A part of the transcript: a turn, an entry, a failed attempt, a block or a call. */
export interface TranscriptPart {
  /** The nearest address, behind its session's prefix in a subagent. */
  anchor: string;
  /** The address of its turn. */
  turn: string;
  /** Positions in the turn, the step and the attempt. A call needs none: it has an address. */
  entry?: number;
  attempt?: number;
  block?: number;
  isCall?: boolean;
  /** Set in a subagent. */
  session?: string;
  /** The call, attempt or turn around it. */
  parent?: TranscriptPart;
}

export interface Cue {
  place: TranscriptPart;
  /** True if this cue ends its part, as a result ends a call; false if it makes the part appear. */
  settles?: boolean;
  failed?: boolean;
  /** The last visible part: everything after it on the page is hidden. */
  edge: TranscriptPart;
  /** The calls and attempts that have no result yet. */
  running: TranscriptPart[];
  /** The main session's turn. */
  turn: number;
  timing: Timing;
  wait: Wait;
  stream?: Stream;
}

/** At most this many calls show as running at once; past that, the earliest shows its result. */
const MAX_RUNNING = 64;

const isInside = (place: TranscriptPart | undefined, outer: TranscriptPart): boolean =>
  place !== undefined && (place.parent === outer || isInside(place.parent, outer));

/**
 * Writes one session's cues. A subagent plays whole inside its call, even where it ran beside other work:
 * a reader can follow only one of them at a time, and the page then grows at one place only.
 */
class Script {
  readonly #cues: Cue[];
  readonly #tree: SessionTree;
  readonly #clock: LogClock;
  readonly #unplayed: Map<string, SessionTree>;
  /** Earliest first. */
  readonly #results: { place: TranscriptPart; at: number; failed: boolean }[] = [];
  #turn: number;

  constructor(cues: Cue[], tree: SessionTree, since?: number) {
    this.#cues = cues;
    this.#tree = tree;
    this.#clock = new LogClock(tree.session, since);
    this.#unplayed = new Map(tree.children.map((child) => [child.session.id, child]));
    this.#turn = cues.at(-1)?.turn ?? 0;
  }

  write(isSubagent: boolean, host?: TranscriptPart): void {
    const { id, turns } = this.#tree.session;
    for (const turn of turns) {
      if (!isSubagent) this.#turn = turn.number;
      const anchor = (isSubagent ? inlinePrefix(id) : '') + turnAnchor(turn);
      this.#writeTurn(turn, { anchor, turn: anchor, session: isSubagent ? id : undefined, parent: host });
    }
    // As on the page, the subagents that no call names come last.
    for (const child of this.#unplayed.values()) new Script(this.#cues, child).write(true, host);
  }

  #add(place: TranscriptPart, at: number | undefined, more: Partial<Cue>): void {
    this.#cues.push({
      place,
      edge: place,
      running: this.#cues.at(-1)?.running ?? [],
      turn: this.#turn,
      timing: this.#clock.timing,
      wait: this.#clock.waitUntil(at),
      ...more,
    });
  }

  #show(place: TranscriptPart, at: number | undefined, more: Partial<Cue> = {}): void {
    this.#settleUntil(at);
    this.#add(place, at, more);
  }

  #start(place: TranscriptPart, at: number | undefined): void {
    this.#show(place, at);
    const cue = this.#cues.at(-1)!;
    cue.running = [...cue.running, place];
  }

  #settle(place: TranscriptPart, at: number | undefined, failed: boolean): void {
    const { edge, running } = this.#cues.at(-1)!;
    this.#add(place, at, {
      settles: true,
      failed,
      edge: isInside(edge, place) ? place : edge,
      running: running.filter((other) => other !== place),
    });
  }

  #settleUntil(time: number | undefined): void {
    const results = this.#results;
    const limit = this.#clock.trusts(time) ? time : Infinity;
    while (results[0] && (results[0].at <= limit || results.length >= MAX_RUNNING)) {
      const { place, at, failed } = results.shift()!;
      this.#settle(place, at, failed);
    }
  }

  #writeTurn(turn: Turn, place: TranscriptPart): void {
    for (const [index, entry] of turn.entries.entries()) {
      const inTurn = { ...place, entry: index, parent: place };
      if (entry.type !== 'step') this.#show(inTurn, entry.at ?? (index === 0 ? turn.startedAt : undefined));
      else {
        const prefix = place.session ? inlinePrefix(place.session) : '';
        this.#writeStep(entry, { ...inTurn, anchor: prefix + stepAnchor(turn, entry) });
      }
    }
    this.#settleUntil(undefined);
    if (turn.end !== 'completed' || stepsOf(turn).length === 0)
      this.#show(place, turn.endedAt, { failed: turn.end === 'failed' });
  }

  #writeStep(step: Step, place: TranscriptPart): void {
    const { attempts = [], blocks } = step;
    for (const [attempt, { at, blocks: written }] of attempts.entries()) {
      const tried = { ...place, attempt };
      this.#start(tried, written[0]?.stream?.startedAt ?? at);
      for (const [block, part] of written.entries())
        this.#writeMessage(part, { ...tried, block, parent: tried }, at);
      this.#settle(tried, at, false);
    }
    if (blocks.length + attempts.length === 0) this.#show(place, step.at ?? step.startedAt);
    // Some logs time a message by its last record, which may follow the start of its first call.
    const times = [step.at, callsOf(step)[0]?.startedAt].filter((time) => this.#clock.trusts(time));
    const written = times.length > 0 ? Math.min(...times) : undefined;
    for (const [index, block] of blocks.entries()) {
      if (block.type === 'call') this.#writeCall(block, place.anchor, place.parent!, step.at);
      else this.#writeMessage(block, { ...place, block: index }, written);
    }
  }

  #writeMessage(block: Exclude<Block, ToolCall>, place: TranscriptPart, at: number | undefined): void {
    const stream = block.type === 'image' ? undefined : block.stream;
    if (!stream || !this.#clock.trusts(stream.startedAt)) return this.#show(place, at);
    this.#show(place, stream.startedAt, { stream });
    this.#clock.waitUntil(stream.gaps.reduce((time, gap) => time + Math.max(0, gap), stream.startedAt));
  }

  #writeCall(call: ToolCall, within: string, parent: TranscriptPart, otherwise: number | undefined): void {
    const { turn, session } = parent;
    const place: TranscriptPart = { anchor: callAnchor(within, call), turn, isCall: true, session, parent };
    const startedAt = call.startedAt ?? otherwise;
    this.#start(place, startedAt);
    for (const id of call.subagents ?? []) {
      const child = this.#unplayed.get(id);
      if (!child) continue;
      this.#unplayed.delete(id);
      const script = new Script(this.#cues, child, this.#clock.latest);
      script.write(true, place);
      this.#clock.watched(script.#clock.latest);
    }
    for (const nested of call.nested ?? []) this.#writeCall(nested, place.anchor, place, startedAt);

    const { endedAt: at } = call;
    const failed = wentWrong(call);
    if (!this.#clock.trusts(at)) return this.#settle(place, undefined, failed);
    this.#results.splice(this.#results.findLastIndex((result) => result.at <= at) + 1, 0, {
      place,
      at,
      failed,
    });
  }
}

export function cuesOf(tree: SessionTree): Cue[] {
  const cues: Cue[] = [];
  new Script(cues, tree).write(false);
  return cues;
}
