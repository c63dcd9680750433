// Icons that repeat on every row: drawn once in a sprite, and referred to from there.
import {
  Ban,
  Bot,
  Check,
  Circle,
  CircleDot,
  CircleHelp,
  CircleX,
  ClipboardList,
  Code,
  CornerDownRight,
  FilePlus,
  FileText,
  FoldVertical,
  Globe,
  Image,
  Info,
  Lightbulb,
  Link,
  ListChecks,
  Paperclip,
  Pencil,
  RotateCw,
  Search,
  Terminal,
  TriangleAlert,
  Wrench,
} from 'lucide';
import { h, type JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';

const ICONS = {
  shell: Terminal,
  read: FileText,
  edit: Pencil,
  write: FilePlus,
  search: Search,
  web: Globe,
  todo: ListChecks,
  question: CircleHelp,
  plan: ClipboardList,
  delegate: Bot,
  script: Code,
  generic: Wrench,
  reasoning: Lightbulb,
  link: Link,
  failed: CircleX,
  stopped: Ban,
  warning: TriangleAlert,
  info: Info,
  retry: RotateCw,
  report: CornerDownRight,
  compaction: FoldVertical,
  image: Image,
  file: Paperclip,
  done: Check,
  active: CircleDot,
  pending: Circle,
};

export type GlyphName = keyof typeof ICONS;

export const glyph = (name: GlyphName): JSX.Element => (
  <svg class="icon" aria-hidden="true">
    <use href={`#i-${name}`} />
  </svg>
);

const SYMBOLS = new Map(
  Object.entries(ICONS).map(([name, icon]) => [
    `#i-${name}`,
    renderToString(
      <symbol id={`i-${name}`} viewBox="0 0 24 24">
        {icon.map(([tag, attributes]) => h(tag, attributes))}
      </symbol>,
    ),
  ]),
);

/** Once on every page that shows a turn or a card. `only` are the addresses of the icons to include. */
export function Sprite({ only = SYMBOLS.keys() }: { only?: Iterable<string> }): JSX.Element {
  const __html = Array.from(only, (address) => SYMBOLS.get(address)).join('');
  return <svg class="visually-hidden" aria-hidden="true" dangerouslySetInnerHTML={{ __html }} />;
}

/** A sprite of the icons that some HTML uses. */
export const spriteFor = (html: string): string =>
  renderToString(<Sprite only={new Set(html.match(/#i-\w+/g))} />);
