import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { settingsSchema } from '../src/archive/workspace/settings.ts';
import { defineCommands } from '../src/commands/cli/commands.ts';
import { FINDING_TOOLS, SESSION_TOOLS } from '../src/commands/mcp/tools.ts';
import { ROOT } from './folders.ts';

const find = (...patterns: string[]) => globSync(patterns, { cwd: ROOT });
const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const nodesOf = (node: any): any[] => [node, ...(node.children ?? []).flatMap(nodesOf)];

/** As GitHub makes it. */
const anchorOf = (heading: unknown) =>
  nodesOf(heading)
    .map((node) => node.value ?? '')
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

const parser = unified().use(remarkParse).use(remarkGfm);
const pages = new Map(
  find('*.md', 'demo/*.md', '{docs,skills}/**/*.md').map((page) => [page, nodesOf(parser.parse(read(page)))]),
);

const linksOf = (page: string) =>
  pages
    .get(page)!
    .filter(({ url }) => url !== undefined && !URL.canParse(url))
    .map(({ url }) => {
      const [path, anchor] = url.split('#');
      return { page, anchor, file: path ? join(dirname(page), path) : page };
    });

const lacking = (text: string, names: string[]) =>
  names.filter((name) => !new RegExp(`\`${name}[\` .]`).test(text));

const { cli } = defineCommands({ typedIn: ROOT, fromNpm: false });

test('every relative link leads to a file, and every anchor to a heading', () => {
  const hasHeading = (file: string, anchor: string) =>
    pages.get(file)?.some((node) => node.type === 'heading' && anchorOf(node) === anchor);
  const broken = [...pages.keys()]
    .flatMap(linksOf)
    .filter(({ file, anchor }) => (anchor ? !hasHeading(file, anchor) : !existsSync(join(ROOT, file))));
  expect(broken).toEqual([]);
});

test('the README links every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(linked).toEqual(expect.arrayContaining(find('docs/**/*.md')));
});

test('every page that the code names exists', () => {
  const named = find('{src,templates}/**/*.{ts,tsx,yaml,yml}').flatMap(
    (file) => read(file).match(/\bdocs\/[\w/-]+\.md/g) ?? [],
  );
  expect(named).toContain('docs/reference/settings.md');
  expect(named.filter((page) => !existsSync(join(ROOT, page)))).toEqual([]);
});

test('every command, setting and MCP tool is listed', () => {
  const commands = cli.commands.map((command) => command.name());
  const settings = Object.keys(settingsSchema.shape).filter((key) => key !== '$schema');
  const tools = Object.keys({ ...FINDING_TOOLS, ...SESSION_TOOLS });
  expect(lacking(read('docs/reference/commands.md'), commands)).toEqual([]);
  expect(lacking(read('docs/reference/settings.md'), settings)).toEqual([]);
  expect(lacking(read('docs/guides/agents.md'), tools)).toEqual([]);
});

test('every option is in the manual', () => {
  const mentioned = new Set(find('docs/**/*.md').flatMap((page) => read(page).match(/--[a-z-]+/g) ?? []));
  const options = [cli, ...cli.commands].flatMap(({ options }) => options.filter(({ hidden }) => !hidden));
  expect(options.map(({ long }) => long!).filter((name) => !mentioned.has(name))).toEqual([]);
});
