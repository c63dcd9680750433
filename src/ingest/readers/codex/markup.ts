// Marks in a reply that Codex's own clients draw: citations and directives. Each becomes what it says.
import { asStrings, parseJson } from '../json.ts';
import { tagText } from '../tags.ts';

const ATTRIBUTES = String.raw`\{((?:"(?:\\.|[^"\\]){0,10000}"|[^"{}\n]){0,1000})\}`;

/** Code comes first, so that a mark which is only quoted stays as it is. */
const MARK = new RegExp(
  [
    '```[^]*?(?:```|$(?![^]))|`[^`\\n]{0,2000}`',
    String.raw` ?\ue200([^\ue200\ue201]*)\ue201`,
    String.raw`(?:^::(?=[a-z]+-|archive)|:{1,2}(?=codex-))([a-z-]{1,40})(?:\[([^\]\n]{0,500})\])?${ATTRIBUTES}`,
    String.raw`【F:([^†【】\n]+)†L(\d+)(?:-L\d+)?】`,
    String.raw`^<oai-mem-citation>([^]*?)(?:</oai-mem-citation>|$(?![^]))`,
    String.raw`^</?proposed_plan>[ \t]*\n?|</proposed_plan>$`,
  ].join('|'),
  'gm',
);

const MAY_HAVE_MARKS = /[\ue200【]|^::|:codex-|<oai-mem-citation>|proposed_plan>/m;

export function withoutMarks(reply: string): string {
  if (!MAY_HAVE_MARKS.test(reply)) return reply;
  const plain = reply.replace(MARK, (mark, ...groups: (string | undefined)[]) => {
    const [citation, directive, label, attributes = '', file, line, memories] = groups;
    if (citation !== undefined) return citationText(citation);
    if (directive) return directiveText(directive, label, attributesIn(attributes));
    if (file) return ` (\`${file}:${line}\`)`;
    if (memories) return memoryList(memories);
    return mark.startsWith('`') ? mark : '';
  });
  return plain.trimEnd();
}

/** References such as `turn1view0` name search results that the log does not have. */
function citationText(citation: string): string {
  const [kind, ...parts] = citation.split('\ue202');
  const words = kind === 'entity' ? asStrings(parseJson(parts[0] ?? '')).slice(1, 2) : parts;
  return words.map((part) => (/^(turn\d+\w+|L\d+(-L\d+)?)$/.test(part) ? '' : ` ${part}`)).join('');
}

const attributesIn = (text: string): Record<string, string | undefined> =>
  Object.fromEntries(
    Array.from(text.matchAll(/\b(\w{1,40})=(?:"((?:\\.|[^"\\])*)"|(\S+))/g), ([, name, quoted, bare]) => [
      name,
      quoted?.replaceAll('\\"', '"') ?? bare,
    ]),
  );

function directiveText(
  name: string,
  label: string | undefined,
  attributes: Record<string, string | undefined>,
): string {
  // These only repeat a git command that the transcript shows.
  if (name.startsWith('git-')) return attributes.url ?? '';
  const { title = label, path, file = path, line_range_start: line, start = line, ...others } = attributes;
  const place = file && `\`${[file, start].filter(Boolean).join(':')}\``;
  if (name.endsWith('citation')) return [title, place].filter(Boolean).join(' ');
  const { cwd: _cwd, end: _end, priority: _priority, confidence: _confidence, ...said } = others;
  const heading = [title && `**${title}**`, place].filter(Boolean).join(' ');
  return `${[heading, ...Object.values(said)].filter(Boolean).join('\n\n')}\n`;
}

const memoryList = (block: string): string =>
  (tagText(block, 'citation_entries') ?? '')
    .trim()
    .replace(/^(.*?)(?:\|note=\[(.*)\])?$/gm, (line, place, note = '') => line && `- \`${place}\` ${note}`);
