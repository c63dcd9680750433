import type { IconNode } from 'lucide';
import { h, type JSX } from 'preact';
import { memoised } from '../../model/memo.ts';

const isLine = ([, attributes]: IconNode[number]): boolean => String(Object.keys(attributes)) === 'd';

/** With its lines as one path, because every page has dozens of icons. `M0 0` anchors a relative start. */
const shapesOf = memoised((icon: IconNode): IconNode => {
  const d = icon
    .flatMap((shape) => (isLine(shape) ? String(shape[1].d).replace(/^m/, 'M0 0m') : []))
    .join('');
  return d ? [...icon.filter((shape) => !isLine(shape)), ['path', { d }]] : icon;
});

/** Takes an icon from the `lucide` package. Decorative: the words beside it carry the meaning. */
export function Icon({ icon }: { icon: IconNode }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {shapesOf(icon).map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
