// A moment in the page's address: `?replay=t3-s2.1500`.
import type { Moment } from '../../analysis/replay/moment.ts';
import { setAnchor, setParameter } from '../session/client/dom.ts';

export function linkedMoment(): Moment | undefined {
  const value = new URLSearchParams(location.search).get('replay');
  if (value === null) return undefined;
  const [anchor = '', offset = 0] = value.split('.');
  return { anchor, offset: Number(offset) };
}

const valueOf = ({ anchor, offset }: Moment): string => `${anchor}.${offset}`;

/** Without the reader's own view settings. */
export const linkTo = (moment: Moment): string => new URL(`?replay=${valueOf(moment)}`, location.href).href;

export function setLinkedMoment(moment: Moment | undefined): void {
  // An anchor left in the address would send whoever opens it to a second place.
  if (moment && location.hash) setAnchor(undefined);
  setParameter('replay', moment && valueOf(moment));
}
