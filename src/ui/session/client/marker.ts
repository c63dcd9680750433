// Wraps words in <mark>, also where markup parts them, as it does a path's folder from its file.
import { escapeRegExp } from '../../../model/regexp.ts';
import { isPartEdge, SHORTEST_PREFIX } from '../../../analysis/search/words.ts';
import { all } from './dom.ts';

const MOST_MARKS = 500;
const NOT_LOG_TEXT = 'mark, .turn-head, .step-link, .load, .work > summary';

/** A part of one text node. */
type TextNodeRange = [node: Text, start: number, end: number];

const inARow = (words: string[]): RegExp =>
  new RegExp(words.map(escapeRegExp).join('[^\\p{L}\\p{N}]*?'), 'giu');

const anyOf = (words: string[]): RegExp =>
  new RegExp(
    words
      .toSorted((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join('|'),
    'giu',
  );

function piecesIn(scope: Element, pattern: RegExp): TextNodeRange[] {
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const nodes: { node: Text; from: number }[] = [];
  let text = '';
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (node.parentElement!.closest(NOT_LOG_TEXT)) continue;
    nodes.push({ node, from: text.length });
    text += node.data;
  }
  const nodeStarts = new Set(nodes.map(({ from }) => from));
  const isEdge = (at: number): boolean => nodeStarts.has(at) || isPartEdge(text, at);
  // As in the search itself, `or` is not found in `error`.
  const found = [...text.matchAll(pattern)]
    .filter(
      ({ index, 0: { length } }) => isEdge(index) && (length >= SHORTEST_PREFIX || isEdge(index + length)),
    )
    .slice(0, MOST_MARKS);
  const pieces: TextNodeRange[] = [];
  let first = 0;
  for (const { index: start, 0: word } of found) {
    const end = start + word.length;
    while ((nodes[first + 1]?.from ?? Infinity) <= start) first++;
    for (let at = first; (nodes[at]?.from ?? end) < end; at++) {
      const { node, from } = nodes[at]!;
      if (node.data.trim()) pieces.push([node, Math.max(0, start - from), Math.min(node.length, end - from)]);
    }
  }
  return pieces;
}

export const hasInARow = (scopes: Element[], words: string[]): boolean =>
  scopes.some((scope) => piecesIn(scope, inARow(words)).length > 0);

function wrap([node, start, end]: TextNodeRange): void {
  const found = node.splitText(start);
  found.splitText(end - start);
  const mark = document.createElement('mark');
  found.replaceWith(mark);
  mark.append(found);
}

/** A list's numbers are drawn by the browser, and are no text that could be marked. */
function itemsNumbered(scope: Element, words: string[]): Element[] {
  return all<HTMLOListElement>('ol', scope).flatMap(({ children, start }) =>
    words.flatMap((word) => children[Number(word) - start] ?? []),
  );
}

/** The words in a row, or else each of them, or else a link or list item that has one, or else their file names. */
export function markBest(scopes: Element[], words: string[]): void {
  const piecesOf = (pattern: RegExp, within: Element[] = scopes): TextNodeRange[] =>
    within.flatMap((scope) => piecesIn(scope, pattern));
  const links = (): Element[] =>
    scopes
      .flatMap((scope) => all<HTMLAnchorElement>('a[rel]', scope))
      .filter(({ href }) => anyOf(words).test(href));
  const attempts = [
    () => piecesOf(inARow(words)),
    () => piecesOf(anyOf(words)),
    () => piecesOf(/.+/g, [...links(), ...scopes.flatMap((scope) => itemsNumbered(scope, words))]),
    () => piecesOf(anyOf(words.map((word) => word.replace(/.*[/\\](?=.)/, '')))),
  ];
  for (const attempt of attempts) {
    const pieces = attempt();
    // From the end, so that splitting a node leaves the earlier offsets true.
    if (pieces.length > 0) return pieces.toReversed().forEach(wrap);
  }
}
