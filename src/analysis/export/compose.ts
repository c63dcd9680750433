// Markdown that Sessionbook composes, built as a tree. Every string is text, so log text can never become markup.
// It is slow to load and to write, so a build never imports it: transcripts are written by formats/sheet.ts.
import type { AlignType, BlockContent, Heading, ListItem, PhrasingContent, TableRow } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';
import { visible } from './formats/characters.ts';

/** Left out, so that a part can be written as `condition && part`. */
type Nothing = false | undefined | '';

export type Inline = string | number | PhrasingContent | Nothing | Inline[];
export type MarkdownBlock = BlockContent | Nothing | MarkdownBlock[];

const flatten = <Item>(items: unknown[]): Item[] =>
  items.flat(Infinity).filter((item) => item !== false && item !== undefined && item !== '') as Item[];

const inOneLine = (text: string): string => visible(withoutTerminalCodes(text)).replace(/\s+/g, ' ');

const phrasing = (parts: Inline[]): PhrasingContent[] =>
  flatten<string | number | PhrasingContent>(parts).map((part) =>
    typeof part === 'object' ? part : { type: 'text', value: inOneLine(String(part)) },
  );

export const strong = (...parts: Inline[]): Inline => ({ type: 'strong', children: phrasing(parts) });

export const code = (text: string): Inline => text && { type: 'inlineCode', value: inOneLine(text) };

/** Only a web address or a relative one becomes a link. */
export const link = (url: string, ...parts: Inline[]): Inline =>
  /^https?:\/\/|^[^:/?#]*(?:[/?#]|$)/i.test(url) ? { type: 'link', url, children: phrasing(parts) } : parts;

/** The parts that are there, with `separator` between them. */
export const joined = (separator: string, parts: Inline[]): Inline =>
  parts.filter((part) => flatten([part]).length > 0).map((part, index) => [index > 0 && separator, part]);

export const heading = (depth: Heading['depth'], ...parts: Inline[]): MarkdownBlock => ({
  type: 'heading',
  depth,
  children: phrasing(parts),
});

export const paragraph = (...parts: Inline[]): MarkdownBlock => ({
  type: 'paragraph',
  children: phrasing(parts),
});

/** Keeps the text's lines and spaces. */
export const fence = (text: string, lang: string = 'text'): MarkdownBlock => ({
  type: 'code',
  lang,
  value: visible(text),
});

/** A line of a list, and what is nested under it. */
export const item = (line: Inline, ...nested: MarkdownBlock[]): ListItem => ({
  type: 'listItem',
  spread: false,
  children: flatten([paragraph(line), nested]),
});

export const list = (items: ListItem[]): MarkdownBlock =>
  items.length > 0 && { type: 'list', spread: false, children: items };

const tableRow = (cells: Inline[]): TableRow => ({
  type: 'tableRow',
  children: cells.map((cell) => ({ type: 'tableCell', children: phrasing([cell]) })),
});

/** A column of numbers is aligned to the right. */
export function table(head: string[], rows: Inline[][]): MarkdownBlock {
  const alignOf = (column: number): AlignType =>
    rows.every((row) => typeof row[column] === 'number') ? 'right' : null;
  const align = head.map((_, column) => alignOf(column));
  return rows.length > 0 && { type: 'table', align, children: [head, ...rows].map(tableRow) };
}

const writer = unified().use(remarkGfm, { tablePipeAlign: false }).use(remarkStringify, { bullet: '-' });

export const markdown = (...blocks: MarkdownBlock[]): string =>
  writer.stringify({ type: 'root', children: flatten(blocks) });
