// Ways through a parsed note.
import type { RootContent } from 'mdast';
// Adds the nodes of MDX to those of Markdown.
import type {} from 'remark-mdx';

export type Node = RootContent;

const childrenOf = (node: Node): Node[] => ('children' in node ? (node.children as Node[]) : []);

/** In the order of the source. */
export const descendants = (nodes: Node[]): Node[] =>
  nodes.flatMap((node) => [node, ...descendants(childrenOf(node))]);

const BLOCKS = new Set(['paragraph', 'heading', 'code', 'tableCell', 'break', 'mdxJsxFlowElement']);

export function plainText(nodes: Node[]): string {
  const pieces = descendants(nodes).map((node) => {
    const start = BLOCKS.has(node.type) ? '\n' : '';
    if (node.type === 'image' || node.type === 'imageReference') return ` ${node.alt ?? ''} `;
    if (node.type === 'text') return node.value.replaceAll('\n', ' ');
    return node.type === 'code' || node.type === 'inlineCode' ? start + node.value : start;
  });
  return pieces.join('').replace(/\n+/g, '\n').trim();
}
