// Keeps a page within its budget. What does not fit moves to `part-N.html` files, and leaves a slot behind.
import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { parseAnchor, turnAnchor } from '../../model/anchor.ts';
import type { Turn } from '../../model/turn.ts';
import type { Held, HtmlHolder } from './held.ts';
import { markup } from '../transcript/text.tsx';
import { TurnView, type WorkRow } from '../transcript/TurnView.tsx';
import type { View } from '../transcript/view.ts';
import { pageWords, type PlaceList } from './page.ts';

// Sizes of HTML, which gzip shrinks to between a fifth and a half.
const FIRST_PAGE = 150_000;
/** Past this much on the first page, turns keep their prompts and answers there, and their work moves out. */
const FIRST_WORK = 48_000;
const PART = 600_000;
/** A stretch of work that is smaller stays in its turn, and one that is larger moves out of it, on any page. */
const WORK = { least: 1000, most: 100_000 };
/** The most that the first page holds of the outline or the journal, whose rows can be large. */
const FIRST_LIST = 220_000;
/** Rows on the first page, and in each later chunk. */
const LISTS = { outline: { first: 200, later: 2000 }, journal: { first: 100, later: 300 } };

export const partFile = (part: number): string => `part-${part}.html`;

/** Rows that moved out together. */
export interface Chunk extends Held {
  /** Such as `turns-40`: unchanged as the session grows. */
  key: string;
  part: number;
  heading?: string;
  /** Where a reader without scripts goes on. */
  next: string;
}

/** The turns in a chunk or, with `turn`, the steps of that turn. */
interface Range {
  turn?: number;
  from: number;
  to: number;
}

interface Rendered {
  html: string;
  size: number;
  /** The numbers of the turn or steps in it. */
  numbers: number[];
}

export interface Pagination {
  /** Its links lead to the part that holds their target. */
  view: View;
  turns: JSX.Element;
  placeList: PlaceList;
  /** Complete once the page is rendered. */
  chunks: Chunk[];
}

/** Unlike `join`, adding copies nothing until the text is written. */
const joined = (rows: Rendered[]): string => rows.reduce((sum, { html }) => sum + html, '');

/** Each batch fills at most a part, unless it is a single row. */
function inBatches(rows: Rendered[]): Rendered[][] {
  const batches: Rendered[][] = [];
  let room = 0;
  for (const row of rows) {
    if (row.size > room) {
      batches.push([]);
      room = PART;
    }
    batches.at(-1)!.push(row);
    room -= row.size;
  }
  return batches;
}

function rangeOf(batch: Rendered[]): Range {
  const numbers = batch.flatMap((row) => row.numbers);
  return { from: numbers[0] ?? 0, to: numbers.at(-1) ?? 0 };
}

export function paginate(view: View, held: HtmlHolder): Pagination {
  const t = pageWords(view);
  const chunks: (Chunk & Partial<Range>)[] = [];
  let [part, room] = [1, 0];

  /** Returns the slots of chunks that follow one another. */
  function moveOut(moved: (Omit<Chunk, 'part' | 'next'> & Partial<Range>)[], last: string): JSX.Element[] {
    return moved.map((each, index) => {
      if (each.size > room) [part, room] = [part + 1, PART];
      room -= each.size;
      const address = `${partFile(part)}#${each.key}`;
      if (index > 0) chunks.at(-1)!.next = address;
      chunks.push({ ...each, part, next: last });
      const { key, turn, from, to } = each;
      return (
        <div
          class="more"
          data-slot={key}

          data-from={from}
          data-to={to}
        >
          <a href={address}>
            {turn !== undefined ? t('showSteps') : from ? t('continueAt', { number: from }) : t('continue')}
          </a>
        </div>
      );
    });
  }

  const first: Rendered[] = [];
  const later: Rendered[] = [];
  let used = 0;

  function placeWork(turn: Turn, rows: WorkRow[]): JSX.Element {
    const all = rows.map(({ node, pieces }) => {
      const html = renderToString(node);
      const numbers = pieces.flatMap(({ entry }) => (entry.type === 'step' ? entry.number : []));
      return { html, size: html.length, numbers };
    });
    const html = joined(all);
    const most = later.length > 0 ? WORK.most : Math.max(WORK.least, FIRST_WORK - used);
    if (html.length <= most) {
      used += html.length;
      return <div {...markup(html)} />;
    }
    const heading = t('stepsOf', { number: turn.number });
    const name = `work-${turn.number}-${rows[0]?.pieces[0]?.index}`;
    const moved = inBatches(all).map((batch, index) => ({
      ...rangeOf(batch),
      ...held.hold(joined(batch)),
      turn: turn.number,
      heading,
      key: `${name}-${index}`,
    }));
    return <>{moveOut(moved, `./#${turnAnchor(turn)}`)}</>;
  }

  for (const turn of view.tree.session.turns) {
    const before = used;
    const row = held.hold(
      renderToString(<TurnView view={view} turn={turn} placeRows={(rows) => placeWork(turn, rows)} />),
    );
    used = later.length > 0 ? Infinity : before + row.size;
    (used <= FIRST_PAGE || first.length === 0 ? first : later).push({ ...row, numbers: [turn.number] });
  }
  const moved = inBatches(later).map((batch) => {
    const range = rangeOf(batch);
    const size = batch.reduce((sum, row) => sum + row.size, 0);
    return { ...range, key: `turns-${range.from}`, html: joined(batch), size };
  });
  const slots = moveOut(moved, './');

  function fileOf(anchor: string): string {
    const { turn = 0, step = -1 } = parseAnchor(anchor) ?? {};
    const holds = ({ from = 0, to = 0 }: Partial<Range>, number: number): boolean =>
      from <= number && number <= to;
    const chunk = chunks.find((each) =>
      each.turn === undefined ? holds(each, turn) : each.turn === turn && holds(each, step),
    );
    return chunk ? partFile(chunk.part) : '';
  }

  return {
    view: {
      ...view,
      href: (evidence) => (evidence.session ? '' : fileOf(evidence.anchor)) + view.href(evidence),
    },
    turns: <div class="turns" {...markup(joined(first) + renderToString(<>{slots}</>))} />,
    chunks,
    placeList(list, count, rows) {
      const { first: most, later: size } = LISTS[list];
      let [html, kept, bytes] = ['', 0, 0];
      for (; kept < Math.min(most, count); kept++) {
        const row = held.hold(renderToString(rows(kept, kept + 1)));
        if ((bytes += row.size) > FIRST_LIST) break;
        html += row.html;
      }
      const moved = Array.from({ length: Math.max(0, Math.ceil((count - kept) / size)) }, (_, index) => {
        const from = kept + index * size;
        return {
          key: `${list}-${from}`,
          heading: t(list),
          ...held.hold(renderToString(rows(from, from + size))),
        };
      });
      return [<div {...markup(html)} />, moveOut(moved, './')];
    },
  };
}
