// A note's source into a tree, with the parser that Astro later compiles it with.
import { createRequire } from 'node:module';
import type { Plugin, unified } from 'unified';
import { noteError } from './note.ts';
import type { Node } from './tree.ts';

const PLUGINS = ['remark-parse', 'remark-frontmatter', 'remark-gfm', 'remark-mdx'];

/** Loaded on demand: trees are cached, so most runs parse nothing. */
function loadParser(): ReturnType<typeof unified> {
  const load = createRequire(import.meta.url);
  return (load('unified').unified as typeof unified)().use(PLUGINS.map((name): Plugin => load(name).default));
}

interface ParseFailure extends Error {
  line?: number;
}

/** Plain JSON, without the syntax trees of the note's JavaScript. */
export function parseMdx(file: string, source: string): Node[] {
  const parser = loadParser();
  try {
    const json = JSON.stringify(parser.parse(source), (key, value) => (key === 'estree' ? undefined : value));
    return JSON.parse(json).children;
  } catch (error) {
    // For a tag that is never closed, only the message tells the place.
    const { message, line = Number(/\((\d+):\d+-/.exec(message)?.[1]) } = error as ParseFailure;
    const advice = 'To show `<` or `{` as text, put it in backticks or write `\\<` or `\\{`.';
    throw noteError(file, line, `This is not valid MDX. ${message}.\n${advice}`);
  }
}
