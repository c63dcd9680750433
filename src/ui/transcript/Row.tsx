import type { ComponentChildren, JSX } from 'preact';
import { glyph, type GlyphName } from './Glyph.tsx';

export interface RowHead {
  icon: GlyphName;
  verb: ComponentChildren;
  target?: ComponentChildren;
  result?: ComponentChildren;
}

/** One line that opens: icon, verb, target, result. */
export const rowSummary = ({ icon, verb, target, result }: RowHead): JSX.Element => (
  <summary>
    {glyph(icon)}
    <b>{verb}</b>
    <span class="target">{target}</span>
    {result ? <span class="result">{result}</span> : undefined}
  </summary>
);

interface Props extends RowHead {
  kind: string;
  block?: number;
  children: ComponentChildren;
}

export function Row(props: Props): JSX.Element {
  return (
    <details class={`row ${props.kind}`} data-block={props.block}>
      {rowSummary(props)}
      <div class="body">{props.children}</div>
    </details>
  );
}
