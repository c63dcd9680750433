// Addresses inside a session: `t3`, `t3-s2`, `t3-s2-c1`, and `t3-s2-c1-c4` for a call nested in a script.

export const turnAnchor = (turn: { number: number }): string => `t${turn.number}`;

export const stepAnchor = (turn: { number: number }, step: { number: number }): string =>
  `${turnAnchor(turn)}-s${step.number}`;

/** `within` is the anchor of the call's step or script. */
export const callAnchor = (within: string, call: { number: number }): string => `${within}-c${call.number}`;

export interface Address {
  turn: number;
  step?: number;
  /** Outermost first; empty for a turn or a step. */
  calls: number[];
}

export function parseAnchor(anchor: string): Address | undefined {
  if (!/^t\d+(-s\d+(-c\d+)*)?$/.test(anchor)) return undefined;
  const [turn = 0, step, ...calls] = anchor.split('-').map((part) => Number(part.slice(1)));
  return { turn, step, calls };
}

/** A session page's path from the site root. */
export const sessionUrl = (id: string, anchor?: string): string =>
  `sessions/${id}/${anchor ? `#${anchor}` : ''}`;

/** A path from the site root, made absolute where `site`, the `url` setting, is known. */
export const hostedUrl = (site: string | undefined, path: string): string =>
  site ? site.replace(/\/*$/, '/') + path : path;

/** A path from the site root is no use as a link outside the site. */
export const isHosted = (url: string): boolean => /^https?:/i.test(url);
