// What a page tells its script, so that a few turns can be fetched and drawn without the rest of the session.
import { changesOf, countLines, type LineCounts, sumLines } from '../../model/changes.ts';
import type { Evidence } from '../../model/journal.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import { placedCalls } from '../../model/walk.ts';
import { createView, type RenderOptions, type TranscriptView } from '../transcript/view.ts';

/** The bytes from `start` up to `end` of `session.json`. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where things are in `session.json`. */
export interface DataLayout {
  size: number;
  turns: ByteRange[];
}

/** The turns numbered `from` to `to`, which are fetched and drawn together. */
export interface TurnBatch extends ByteRange {
  from: number;
  to: number;
}

export interface PagePlan {
  session: Omit<ArchivedSession, 'turns'>;
  /** `host` is the anchor of the call under which the subagent shows. */
  subagents: { id: string; title: string; host?: string }[];
  /** By the anchor of a failed test run. */
  laterPasses: Record<string, Evidence>;
  /** By the anchor of a call, where the journal counts other lines than its card shows. */
  lines: Record<string, LineCounts>;
  /** Of `session.json`, in bytes. */
  size: number;
  batches: TurnBatch[];
}

const BATCH_BYTES = 200_000;

function batchesOf(turns: Turn[], spans: ByteRange[]): TurnBatch[] {
  const batches: TurnBatch[] = [];
  for (const [index, { number }] of turns.entries()) {
    const { start, end } = spans[index]!;
    const last = batches.at(-1);
    if (last && end - last.start <= BATCH_BYTES) Object.assign(last, { to: number, end });
    else batches.push({ from: number, to: number, start, end });
  }
  return batches;
}

const anchorsIn = (turns: Turn[]): Map<ToolCall | undefined, string> =>
  new Map(turns.flatMap(placedCalls).map(({ call, anchor }) => [call, anchor]));

const linesOnCard = ({ status, card }: ToolCall): LineCounts =>
  countLines(status === 'ok' ? changesOf(card).flatMap(({ hunks }) => hunks) : []);

function unusualLines({ linesChangedBy }: TranscriptView, turns: Turn[]): PagePlan['lines'] {
  const lines: PagePlan['lines'] = {};
  for (const { call, anchor } of turns.flatMap(placedCalls)) {
    const [counted, shown] = [linesChangedBy([call]), linesOnCard(call)];
    if (counted.added !== shown.added || counted.removed !== shown.removed) lines[anchor] = counted;
  }
  return lines;
}

/** The first `turnsInPage` come with the lines that count their work. */
export function planOf(view: TranscriptView, layout: DataLayout, turnsInPage: number): PagePlan {
  const { tree, hosts, laterPass } = view;
  const { turns, ...session } = tree.session;
  const anchors = anchorsIn(turns);
  const laterPasses: PagePlan['laterPasses'] = {};
  for (const [call, anchor] of anchors) {
    const pass = call && laterPass(call);
    if (pass) laterPasses[anchor] = pass;
  }
  return {
    session,
    subagents: tree.children.map(({ session: { id, title } }) => ({
      id,
      title,
      host: anchors.get(hosts.get(id)),
    })),
    laterPasses,
    lines: unusualLines(view, turns.slice(turnsInPage)),
    size: layout.size,
    batches: batchesOf(turns, layout.turns),
  };
}

/** A view that draws these turns as a view of the whole session would. */
export function partialView(plan: PagePlan, turns: Turn[], options: RenderOptions): TranscriptView {
  const anchors = anchorsIn(turns);
  const running = plan.session.running && turns.at(-1)?.number === plan.batches.at(-1)?.to;
  const tree: SessionTree = {
    session: { ...plan.session, running, turns },
    // A card only names its subagent, whose own page has the rest.
    children: plan.subagents.map(({ id, title }) => ({
      session: { ...plan.session, id, title, turns: [] },
      children: [],
    })),
  };
  const view = createView(tree, options);
  for (const { id, host } of plan.subagents)
    if (anchors.get(view.hosts.get(id)) !== host) view.hosts.delete(id);
  return {
    ...view,
    laterPass: (call) => plan.laterPasses[anchors.get(call)!],
    linesChangedBy: (calls) =>
      sumLines(calls.map((call) => plan.lines[anchors.get(call)!] ?? linesOnCard(call))),
  };
}
