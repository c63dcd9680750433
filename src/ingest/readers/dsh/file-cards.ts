// Cards for the tools that read, search and change files.
import type { CardOf, Hunk } from '../../../model/card.ts';
import { diffHunks, parsePatch } from '../diffs.ts';
import { asNumber, asObjects, asString, asStrings, flag, nonEmpty, type JsonObject } from '../json.ts';
import type { Described, ToolUse } from './tool.ts';

/** Downstream, a relative path starts at the session's folder, so after a move it needs the new one. */
const resolved = (path: string, cwd: string | undefined): string =>
  !cwd || /^([\\/~]|[a-z]:)/i.test(path) ? path : `${cwd}/${path.replace(/^\.\//, '')}`;

function pathOf({ args, cwd }: ToolUse): string | undefined {
  const path = asString(args.file_path) ?? asString(args.path);
  return path ? resolved(path, cwd) : undefined;
}

/** What stands between the `<content>` tags of a result. */
function contentOf(text: string | undefined): string | undefined {
  if (!text?.startsWith('<path>')) return text;
  const start = text.indexOf('<content>\n');
  const end = text.lastIndexOf('\n</content>');
  return start < 0 ? text : text.slice(start + 10, end > start ? end : undefined);
}

/** A numbered listing as plain text, without the remarks around it. */
function withoutNumbers(card: CardOf<'read'>, listing: string, number: RegExp): Described {
  const lines: string[] = [];
  for (const line of listing.split('\n')) {
    const match = number.exec(line);
    if (match) {
      card.startLine ??= Number(match[1]);
      lines.push(line.slice(match[0].length));
      continue;
    }
    const total = /^\(.*?(?:total|of) (\d{1,10})\b/.exec(line)?.[1];
    if (total) card.totalLines ??= Number(total);
  }
  return { card, output: lines.length > 0 || card.totalLines === 0 ? lines.join('\n') : listing };
}

export function describeRead(use: ToolUse): Described | undefined {
  const path = pathOf(use);
  if (!path) return undefined;
  const card: CardOf<'read'> = { kind: 'read', path, totalLines: asNumber(use.meta.totalLines) };
  const lines = asObjects(use.meta.lines);
  if (lines.length > 0) {
    card.startLine = asNumber(lines[0]!.number);
    return { card, output: lines.map(({ text }) => asString(text) ?? '').join('\n') };
  }
  const listing = contentOf(use.text);
  return listing === undefined ? { card } : withoutNumbers(card, listing, /^(\d{1,10}): ?/);
}

const hunksOf = (diffs: JsonObject[]): Hunk[] | undefined =>
  nonEmpty(
    diffs.flatMap(({ oldText, newText }) => diffHunks(asString(oldText) ?? '', asString(newText) ?? '')),
  );

export function describeWrite(use: ToolUse): Described | undefined {
  const [path, content] = [pathOf(use), asString(use.args.content)];
  if (!path || content === undefined) return undefined;
  const output = contentOf(use.text);
  const overwrote = flag(output?.startsWith('Updated file'));
  // An overwrite that records an empty list of changes wrote the same text again.
  const hunks =
    overwrote && Array.isArray(use.meta.diffs) ? (hunksOf(asObjects(use.meta.diffs)) ?? []) : undefined;
  return { card: { kind: 'write', path, content, overwrote, hunks }, output };
}

function describeReplacement(use: ToolUse, oldText: unknown, newText: unknown): Described | undefined {
  const path = pathOf(use);
  if (!path) return undefined;
  const hunks = hunksOf(asObjects(use.meta.diffs)) ?? hunksOf([{ oldText, newText }]) ?? [];
  return { card: { kind: 'edit', changes: [{ path, action: 'update', hunks }] } };
}

export const describeEdit = (use: ToolUse): Described | undefined =>
  describeReplacement(use, use.args.old_string, use.args.new_string);

export function describePatch({ args, text, meta, cwd }: ToolUse): Described | undefined {
  const changes = parsePatch(asString(args.input) ?? '')
    // A patch that stopped part of the way changed only the files that its result lists.
    .filter(
      (change) =>
        meta.stopped !== true || text?.includes((change.movedTo ?? change.path).replace(/^\.\//, '')),
    )
    .map((change) => ({
      ...change,
      path: resolved(change.path, cwd),
      movedTo: change.movedTo && resolved(change.movedTo, cwd),
    }));
  return changes.length > 0 ? { card: { kind: 'edit', changes } } : undefined;
}

export function describeEditor(use: ToolUse): Described | undefined {
  const { command, file_text, old_str, new_str } = use.args;
  if (command === 'create') return describeWrite({ ...use, args: { ...use.args, content: file_text } });
  if (command === 'str_replace' || command === 'insert') return describeReplacement(use, old_str, new_str);
  const path = pathOf(use);
  if (command !== 'view' || !path) return undefined;
  const card: CardOf<'read'> = { kind: 'read', path };
  return use.text === undefined ? { card } : withoutNumbers(card, use.text, /^ *(\d{1,10})(?:\t| {2}|$)/);
}

export function describeSearch({ args, meta }: ToolUse): Described | undefined {
  const pattern = asString(args.pattern);
  if (pattern === undefined) return undefined;
  const hits = [
    ...asStrings(meta.paths).map((path) => ({ path })),
    ...asObjects(meta.files).flatMap((file) =>
      asObjects(file.matches).map(({ lineNumber, line }) => ({
        path: asString(file.path) ?? '',
        line: asNumber(lineNumber),
        text: asString(line),
      })),
    ),
  ];
  // A cut list of hits may be shorter than the result's text, which it would hide.
  const truncated = flag(meta.truncated);
  const path = asString(args.path);
  return { card: { kind: 'search', pattern, path, hits: truncated ? undefined : nonEmpty(hits), truncated } };
}
