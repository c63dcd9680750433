// Message Markdown as HTML that can do nothing: no raw HTML, no request, no style, only web links.
import MarkdownIt, { type Token } from 'markdown-it';
import { languageNamed } from '../highlight/languages.ts';
import { type Highlight, highlighted } from '../highlight/paint.ts';
import { escapeHtml, isWebUrl, printable, textHtml } from './text.ts';

const MAX_DEPTH = 24;

const parser = new MarkdownIt({ breaks: true, maxNesting: MAX_DEPTH + 2 });
// A line such as `[note]: text` would be taken for a definition and vanish.
parser.disable('reference');
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// Links are judged as they are rendered, so that one to a local file still shows its words.
parser.validateLink = () => true;

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? '');

const linkStart = (url: string): string =>
  isWebUrl(url)
    ? `<a href="${escapeHtml(url)}" rel="noreferrer nofollow">`
    : `<a title="${escapeHtml(parser.normalizeLinkText(url))}">`;

function codeBlock({ info, content }: Token, highlight: Highlight | undefined): string {
  const language = languageNamed(info.trim().split(/[\s:{,]/, 1)[0] ?? '');
  const [html] = highlighted([textHtml(content)], language, highlight);
  const pending = language && !highlight ? ` data-lang="${language}"` : '';
  return `<pre tabindex="0"${pending}><code class="src">${html}</code></pre>`;
}

function cellStart(tokens: Token[], index: number): string {
  const token = tokens[index]!;
  if (!tokens[index + 1]?.content) token.tag = tokens[index + 2]!.tag = 'td';
  const alignment = attribute(token, 'style').split(':')[1];
  return alignment ? `<${token.tag} class="${alignment}">` : `<${token.tag}>`;
}

type Rule = (tokens: Token[], index: number, options: unknown, env: { highlight?: Highlight }) => string;

Object.assign(parser.renderer.rules, {
  text: (tokens, index) => textHtml(tokens[index]!.content),
  code_inline: (tokens, index) => `<code>${textHtml(tokens[index]!.content)}</code>`,
  fence: (tokens, index, _, { highlight }) => codeBlock(tokens[index]!, highlight),
  code_block: (tokens, index) => codeBlock(tokens[index]!, undefined),
  link_open: (tokens, index) => {
    const url = attribute(tokens[index]!, 'href');
    return linkStart(url) + (tokens[index + 1]?.type === 'link_close' ? textHtml(url) : '');
  },
  image: (tokens, index) => {
    const url = attribute(tokens[index]!, 'src');
    const words = textHtml(tokens[index]!.content || url);
    return tokens[index - 1]?.type === 'link_open' ? words : `${linkStart(url)}${words}</a>`;
  },
  // Turns are the page's second level, and a message may start at any level of its own.
  heading_open: (tokens, index) => `<h3 class="${tokens[index]!.tag}">`,
  heading_close: () => '</h3>',
  table_open: () => '<table tabindex="0">',
  th_open: cellStart,
  td_open: cellStart,
} satisfies Record<string, Rule>);

function isTooDeep(tokens: Token[]): boolean {
  let depth = 0;
  return tokens.some(
    ({ nesting, children }) => (depth += nesting) > MAX_DEPTH || (children !== null && isTooDeep(children)),
  );
}

/** Whatever could make a text more than one plain paragraph. */
const MARKUP = /[\n\\`*_[<&~]|:\/\/|^[\s\d#>+-]/;

export function markdownHtml(source: string, highlight?: Highlight): string {
  const text = printable(source);
  if (!MARKUP.test(text)) return `<p>${textHtml(text)}</p>`;
  // Looking for bare addresses is a good part of the parser's time.
  parser.set({ linkify: text.includes('://') });
  const tokens = parser.parse(text, {});
  if (isTooDeep(tokens)) return `<p class="verbatim">${textHtml(text)}</p>`;
  return parser.renderer.render(tokens, parser.options, { highlight });
}
