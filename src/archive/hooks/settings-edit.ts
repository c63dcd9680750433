// Adds hooks to an agent's JSON settings and takes them out again. Every other byte stays, comments included.
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { UserError } from '../../model/errors.ts';

/** Also fits the hook of an installation that has moved since. */
const OWN_COMMAND = /sessionbook[\\/]+hook[\\/]+hook\b/;

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true });
  if (tree?.type !== 'object' || errors.length > 0) throw new UserError('it is not a valid JSON object');
  return tree;
}

const endOf = ({ offset, length }: Node): number => offset + length;

/** Adds a last child, in the file's own indentation. Codex remembers trust by position, so none may shift. */
function append(text: string, parent: Node, depth: number, value: unknown, key?: string): string {
  const [unit, newline] = [/^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ', text.includes('\r\n') ? '\r\n' : '\n'];
  const lineStart = (level: number): string => newline + unit.repeat(level);
  const child = `\n${key ? `"${key}": ` : ''}${JSON.stringify(value, null, unit)}`.replaceAll(
    '\n',
    lineStart(depth + 1),
  );
  const last = parent.children?.at(-1);
  const at = last ? endOf(last) : parent.offset + 1;
  return text.slice(0, at) + (last ? `,${child}` : child + lineStart(depth)) + text.slice(at);
}

/** The reverse of `append`. A list or object that this would leave empty goes too. */
function cut(text: string, node: Node): string {
  const parent = node.parent!;
  const siblings = parent.children!;
  if (parent.parent && (parent.type === 'property' || siblings.length === 1)) return cut(text, parent);
  const index = siblings.indexOf(node);
  const [before, after] = [siblings[index - 1], siblings[index + 1]];
  if (before) return text.slice(0, endOf(before)) + text.slice(endOf(node));
  if (after) return text.slice(0, node.offset) + text.slice(after.offset);
  return text.slice(0, parent.offset + 1) + text.slice(endOf(node)).replace(/^[\s,]+/, '');
}

/** The commands that Sessionbook put into the lists under `hooks`. */
function ownCommands(text: string): Node[] {
  const events = findNodeAtLocation(treeOf(text), ['hooks'])?.children ?? [];
  return events
    .flatMap((event) => event.children?.[1]?.children ?? [])
    .flatMap((group) => findNodeAtLocation(group, ['hooks'])?.children ?? [])
    .filter((hook) => OWN_COMMAND.test(String(findNodeAtLocation(hook, ['command'])?.value)));
}

export function withoutHooks(text: string): string {
  const last = ownCommands(text).at(-1);
  if (!last) return text;
  // A group that holds nothing else goes whole, with any matcher that an agent has added.
  const list = last.parent!;
  return withoutHooks(cut(text, list.children!.length === 1 ? list.parent!.parent! : last));
}

function withHook(text: string, event: string, group: object): string {
  const root = treeOf(text);
  const [events, list] = [['hooks'], ['hooks', event]].map((path) => findNodeAtLocation(root, path));
  if (!events) return append(text, root, 0, { [event]: [group] }, 'hooks');
  if (events.type === 'object' && !list) return append(text, events, 1, [group], event);
  if (list?.type === 'array') return append(text, list, 2, group);
  throw new UserError(`hooks.${event} in it is not a list`);
}

/** The same text if it has these hooks already. */
export function withHooks(text: string, events: Record<string, object>): string {
  const root = treeOf(text);
  const isThere = ([event, group]: [string, object]): boolean =>
    (findNodeAtLocation(root, ['hooks', event])?.children ?? []).some((each) =>
      isDeepStrictEqual(structuredClone(getNodeValue(each)), group),
    );
  if (Object.entries(events).every(isThere)) return text;
  return Object.entries(events).reduce(
    (sum, [event, group]) => withHook(sum, event, group),
    withoutHooks(text),
  );
}
