// `sessionbook/components`: what a team's own components are given (docs/guides/extending.md).
import type { ComponentChildren } from 'preact';
import type { Row } from '../../analysis/digest/rows.ts';
import type { ToolCall } from '../../model/step.ts';
import type { Language } from '../../model/words/translate.ts';

export interface FooterProps {
  /** The setting `title`. */
  title: string;
  language: Language;
  /** The way from this page to the site root, such as `../../`. */
  root: string;
}

export interface HeaderProps extends FooterProps {
  /** The site's sections. */
  links: { label: string; href: string; current: boolean }[];
  /** What the built-in header holds: the brand, the links, search, theme and help. */
  children: ComponentChildren;
}

export interface RowProps {
  row: Row;
  /** Of the session's page. */
  href: string;
  language: Language;
  /** What the built-in row holds. */
  children: ComponentChildren;
}

export interface CardProps {
  /** Redacted. Its `output` may be an error or empty, and an export may leave parts out. */
  call: ToolCall;
  language: Language;
  /** The built-in card's body. */
  children: ComponentChildren;
}
