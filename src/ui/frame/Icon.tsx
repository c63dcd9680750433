import type { IconNode } from 'lucide';
import { h, type JSX } from 'preact';

/** Takes an icon from the `lucide` package. Decorative: the words beside it carry the meaning. */
export function Icon({ icon }: { icon: IconNode }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {icon.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
