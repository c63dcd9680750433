// Where a team's components are found. It is global, because several bundles draw pages in one process.
import type { CardProps, FooterProps, HeaderProps, RowProps } from './props.ts';

/** By their keys under the setting `components`. */
export interface Parts {
  header: HeaderProps;
  footer: FooterProps;
  row: RowProps;
  [card: `cards.${string}`]: CardProps;
}

export interface TeamComponents {
  /** HTML, or undefined if the part is not replaced or its component failed. */
  draw<Part extends keyof Parts>(part: Part, props: Parts[Part]): string | undefined;
}

const holder = globalThis as { sessionbookComponents?: TeamComponents; sessionbookComponentFailure?: Error };

export const teamComponents = (): TeamComponents | undefined => holder.sessionbookComponents;

export function setTeamComponents(components: TeamComponents | undefined): void {
  holder.sessionbookComponents = components;
}

/** A failure waits until drawing is over, because Astro would turn it into a page with status 500. */
export function noteComponentFailure(failure: Error): void {
  holder.sessionbookComponentFailure ??= failure;
}

export function throwComponentFailure(): void {
  const failure = holder.sessionbookComponentFailure;
  holder.sessionbookComponentFailure = undefined;
  if (failure) throw failure;
}
