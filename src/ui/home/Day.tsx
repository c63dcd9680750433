// A list with its days in the margin, as in a notebook.
import type { ComponentChildren, JSX } from 'preact';
import type { SharedView } from '../frame/parts.tsx';

/** Neighbours that share a day, so that a list in any order reads the same way. */
export function runsOf<Item>(items: Item[], dayOf: (item: Item) => string): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && dayOf(run[0]) === dayOf(item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

interface Props {
  view: SharedView;
  day: string;
  heading: 'h2' | 'h3';
  children: ComponentChildren;
}

export function Day({ view, day, heading: Heading, children }: Props): JSX.Element {
  return (
    <div class="day">
      <Heading class="day-name">
        {day ? view.date(day, 'day') : view.t('noDay')}{' '}
        {day && <span>{`${view.date(day, 'weekday')} · ${day.slice(0, 4)}`}</span>}
      </Heading>
      <ul>{children}</ul>
    </div>
  );
}
