// Charts as HTML and SVG that need neither script nor style attribute. Every mark is a link.
import type { ComponentChild, ComponentChildren, JSX } from 'preact';
import type { INSIGHTS } from '../../model/words/index.ts';
import type { PageView } from '../frame/view.ts';

export type InsightsView = PageView<keyof typeof INSIGHTS.en>;

const MOST_BARS = 8;
const MOST_TABLE_ROWS = 64;

/** A value that is not zero always shows. */
export const share = (value: number, most: number): string =>
  `${value > 0 ? Math.max(0.5, (100 * value) / most).toFixed(1) : 0}%`;

/** The first column heads its row. */
export type Columns<Item> = [heading: string, cell: (item: Item) => ComponentChild][];

export function Table<Item>({
  label,
  items,
  columns,
}: {
  label: string;
  items: Item[];
  columns: Columns<Item>;
}): JSX.Element {
  return (
    <table class="figures" aria-label={label}>
      <thead>
        <tr>
          {columns.map(([heading]) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr>
            {columns.map(([heading, cell], index) =>
              index === 0 ? <th scope="row">{cell(item)}</th> : <td data-name={heading}>{cell(item)}</td>,
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ChartProps<Item> {
  view: InsightsView;
  question: string;
  /** What the marks measure. */
  measure: string;
  items: Item[];
  columns: Columns<Item>;
  /** What is missing from the chart, or why it is empty. */
  caveat?: string | false;
  children: ComponentChildren;
}

export function Chart<Item>({
  view,
  question,
  measure,
  items,
  columns,
  caveat,
  children,
}: ChartProps<Item>): JSX.Element {
  return (
    <section class="chart">
      <h2>{question}</h2>
      {items.length > 0 && <p class="measure">{measure}</p>}
      {items.length > 0 && children}
      {caveat && <p class="caveat">{caveat}</p>}
      {items.length > 0 && (
        <details>
          <summary>{view.t('table')}</summary>
          <Table
            label={view.t('tableOf', { question })}
            items={items.slice(0, MOST_TABLE_ROWS)}
            columns={columns}
          />
          {items.length > MOST_TABLE_ROWS && (
            <p class="caveat">
              {view.t('firstOf', { number: MOST_TABLE_ROWS, total: view.format.number(items.length) })}
            </p>
          )}
        </details>
      )}
    </section>
  );
}

export interface Bar {
  href: string;
  label: ComponentChild;
  value: number;
  /** A larger value, drawn paler behind it. */
  whole?: number;
  figure: string;
}

export function Bars<Item>({
  items,
  bar,
  tone,
}: {
  items: Item[];
  bar: (item: Item) => Bar;
  tone?: 'failing';
}): JSX.Element {
  const bars = items.slice(0, MOST_BARS).map(bar);
  const most = Math.max(...bars.map(({ value, whole = value }) => whole));
  return (
    <ol class="bars" data-tone={tone}>
      {bars.map(({ href, label, value, whole, figure }) => (
        <li>
          <a href={href}>
            <span class="bar-label">{label}</span>
            <svg aria-hidden="true">
              {whole !== undefined && <rect class="whole" width={share(whole, most)} height="100%" rx="2" />}
              <rect width={share(value, most)} height="100%" rx="2" />
            </svg>
            <span class="bar-figure">{figure}</span>
          </a>
        </li>
      ))}
    </ol>
  );
}
