import type { JSX } from 'preact';
import type { Choice, FacetName, FilteredList } from '../../analysis/digest/filter.ts';
import type { Row } from '../../analysis/digest/rows.ts';
import { valueLabel } from './labels.ts';
import type { HomeView } from './Rows.tsx';

const CHOICES_IN_SIGHT = 5;

export interface HomeProps {
  view: HomeView;
  all: Row[];
  selection: FilteredList;
}

function Facet({
  view,
  all,
  name,
  choices,
}: Omit<HomeProps, 'selection'> & { name: FacetName; choices: Choice[] }): JSX.Element {
  // What the other filters rule out goes last, so that it never folds a useful choice away.
  const ordered = choices.toSorted((a, b) => Math.sign(b.count) - Math.sign(a.count));
  const boxes = ordered.map(({ value, count, chosen }) => {
    const label = valueLabel(view, all, name, value);
    return (
      <label key={value} class={count === 0 && !chosen ? 'choice muted' : 'choice'}>
        <input type="checkbox" name={name} value={value} checked={chosen} />
        <span title={label}>{label}</span>
        <span class="muted">{view.format.number(count)}</span>
      </label>
    );
  });
  // Folding a single choice would save no room.
  const folded = boxes.length > CHOICES_IN_SIGHT + 1 ? boxes.splice(CHOICES_IN_SIGHT) : [];
  return (
    <fieldset>
      <legend>{view.t(name)}</legend>
      {boxes}
      {folded.length > 0 && (
        <details>
          <summary>{view.count('moreChoices', folded.length)}</summary>
          {folded}
        </details>
      )}
    </fieldset>
  );
}

export function Facets({ view, all, selection }: HomeProps): JSX.Element {
  return (
    <>
      {selection.facets
        .filter(([, choices]) => choices.some(({ value }) => value))
        .map(([name, choices]) => (
          <Facet key={name} view={view} all={all} name={name} choices={choices} />
        ))}
    </>
  );
}
