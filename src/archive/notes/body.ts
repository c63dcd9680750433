// Checks what a note uses, and rewrites the parts that the site shows in its own way.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { refuseLeak } from '../leak-gate.ts';
import { decodeText, hashOf, isInside } from '../../system/files.ts';
import { realPath } from '../../system/paths.ts';
import { redactorOf, type Workspace } from '../workspace/workspace.ts';
import { type Note, noteError, type Reference } from './note.ts';
import { descendants, type Node } from './tree.ts';

interface Context {
  workspace: Workspace;
  file: string;
  source: string;
  /** Of every note, by its file. */
  urls: Map<string, string>;
}

type JsxElement = Extract<Node, { type: 'mdxJsxFlowElement' | 'mdxJsxTextElement' }>;

const COMPONENTS = ['Turn', 'ToolCard', 'SessionLink'];
const BLOCKED_BY_POLICY = /^(script|style|link|iframe|object|embed|video|audio)$/;
const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
const ELSEWHERE = /^([a-z][\w+.-]*:|\/\/)/i;
/** From a note's page. */
const ROOT = '../../';

const lineOf = (node: Node): number => node.position?.start.line ?? 0;
const startOf = (node: Node | undefined): number => node?.position?.start.offset ?? Infinity;

function attributeOf({ attributes }: JsxElement, name: string): string | undefined {
  const value = attributes.find((each) => 'name' in each && each.name === name)?.value;
  return typeof value === 'string' ? value : undefined;
}

const jsx = (name: string, props: Record<string, string>): string =>
  `<${name} {...${JSON.stringify(props)}} />`;

export function prepareBody(
  { workspace, file, source, urls }: Context,
  nodes: Node[],
): Pick<Note, 'body' | 'references' | 'images'> {
  const references: Reference[] = [];
  const images: Note['images'] = [];
  const all = descendants(nodes);
  const definitions = new Map(
    all.flatMap((node) => (node.type === 'definition' ? [[node.identifier, node.url]] : [])),
  );
  const ownCode = all.flatMap((node) => (node.type === 'mdxjsEsm' ? [node.value] : [])).join('\n');
  const locate = (url: string): string => resolve(dirname(file), unescape(url));

  function fail(node: Node, message: string): never {
    throw noteError(file, lineOf(node), message);
  }

  function image(node: Node, url: string, alt: string): string {
    if (ELSEWHERE.test(url)) return jsx('NoteImage', { remote: url, alt });
    const found = locate(url);
    if (!existsSync(found))
      fail(node, `The image ${url} does not exist. Give its path from the note's folder.`);
    if (!IMAGE.test(found) || !isInside(realPath(found), realPath(workspace.notesDir)))
      fail(
        node,
        `${url} must be a PNG, JPEG, GIF, WebP, AVIF or SVG file inside ${workspace.notesDir}. Copy it there.`,
      );
    const [bytes, extension] = [readFileSync(found), extname(found).toLowerCase()];
    if (extension === '.svg') refuseLeak(redactorOf(workspace).findLeakInSource(decodeText(bytes)), found);
    const path = `media/note-${hashOf(bytes)}${extension}`;
    images.push({ path, source: found });
    return jsx('NoteImage', { src: ROOT + path, alt });
  }

  /** A link to another note's file becomes a link to its page. */
  function link(node: Node, url: string, written: string): string | undefined {
    const target = ELSEWHERE.test(url) ? undefined : /^[^#?]*\.mdx?(?=#|$)/i.exec(url)?.[0];
    if (!target) return undefined;
    const page =
      urls.get(locate(target)) ?? fail(node, `There is no note ${target}. Correct or remove the link.`);
    const at = written.lastIndexOf(target);
    return at < 0 ? undefined : written.slice(0, at) + ROOT + page + written.slice(at + target.length);
  }

  function element(node: JsxElement): string | undefined {
    const name = node.name ?? '';
    const styled = node.attributes.some((each) => 'name' in each && /^(style$|on[A-Za-z])/.test(each.name));
    if (styled || BLOCKED_BY_POLICY.test(name))
      fail(
        node,
        `The site's security policy would block this <${name}>. For a look of your own, use a class and the \`stylesheet\` setting.`,
      );
    if (name === 'img') return image(node, attributeOf(node, 'src') ?? '', attributeOf(node, 'alt') ?? '');
    if (COMPONENTS.includes(name)) {
      const address =
        attributeOf(node, 'at') ??
        fail(node, `<${name}> needs an address in quotes, such as at="963ed837#t3".`);
      references.push({ component: name as Reference['component'], address, line: lineOf(node) });
    } else if (/^[A-Z]/.test(name) && !ownCode.includes(name)) {
      fail(
        node,
        `There is no component <${name}>. Use ${COMPONENTS.map((each) => `<${each}>`).join(', ')}, or put it in backticks.`,
      );
    }
    return undefined;
  }

  function replacementOf(node: Node, written: string): string | undefined {
    switch (node.type) {
      case 'code':
        return jsx('NoteCode', { code: node.value, language: node.lang ?? '' });
      case 'image':
        return image(node, node.url, node.alt ?? '');
      case 'imageReference':
        return image(node, definitions.get(node.identifier) ?? '', node.alt ?? '');
      case 'link':
      case 'definition':
        return link(node, node.url, written);
      case 'mdxJsxFlowElement':
      case 'mdxJsxTextElement':
        return element(node);
      case 'mdxFlowExpression':
      case 'mdxTextExpression':
        if (/^\s*[a-z_]\w*\s*$/i.test(node.value) && !ownCode.includes(node.value.trim()))
          fail(
            node,
            `MDX reads ${written} as code. To show it as text, put it in backticks or write \\${written}.`,
          );
        return undefined;
      case 'mdxjsEsm':
        if (/^import\b/m.test(node.value))
          fail(node, `A note cannot import. Remove the line: ${COMPONENTS.join(', ')} need no import.`);
    }
    return undefined;
  }

  let body = '';
  let position = startOf(nodes[0]);
  for (const node of all) {
    const [start, end = start] = [startOf(node), node.position?.end.offset];
    const replacement = replacementOf(node, source.slice(start, end));
    if (replacement === undefined || start < position) continue;
    body += source.slice(position, start) + replacement;
    position = end;
  }
  return { body: body + source.slice(position), references, images };
}
