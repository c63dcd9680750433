// The card for a call, from its arguments or from the event that ended it.
import { posix, win32 } from 'node:path';
import type { CardOf, FileChange, ToolCard } from '../../../model/card.ts';
import { wholeFileHunks } from '../../../model/changes.ts';
import { genericCard, questionCard, todoCard } from '../cards.ts';
import { parsePatch, unifiedHunks } from '../diffs.ts';
import { asObject, asObjects, asString, asStrings, type JsonObject } from '../json.ts';
import { textsOf } from './content.ts';

export function cardOf(tool: string, input: unknown): ToolCard {
  return knownCard(tool, input, asObject(input)) ?? genericCard(input);
}

function knownCard(tool: string, input: unknown, fields: JsonObject): ToolCard | undefined {
  switch (tool) {
    case 'shell':
    case 'local_shell':
    case 'container.exec':
    case 'shell_command':
    case 'exec_command':
      return commandCard(fields.cmd ?? fields.command, asString(fields.workdir ?? fields.working_directory));
    case 'apply_patch':
      return patchCard(asString(fields.input ?? fields.patch ?? input) ?? '');
    case 'exec':
    case 'js_repl':
      return typeof input === 'string' ? { kind: 'script', code: input, language: 'javascript' } : undefined;
    case 'update_plan':
      return Array.isArray(fields.plan) ? todoCard(fields.plan, 'step') : undefined;
    case 'request_user_input':
    case 'request_user_input_async':
      return questionCard(fields);
    case 'view_image':
      return typeof fields.path === 'string' ? { kind: 'read', path: fields.path } : undefined;
    case 'web_search':
      return {
        kind: 'web',
        query: asString(fields.query ?? fields.pattern) ?? asStrings(fields.queries)[0],
        url: asString(fields.url),
      };
    case 'spawn_agent':
      return {
        kind: 'delegate',
        description: asString(fields.task_name),
        prompt: messageIn(fields),
        role: asString(fields.agent_type),
        background: true,
      };
    case 'wait':
      return fields.ids ? { kind: 'delegate', followUp: true } : undefined;
    case 'wait_agent':
    case 'close_agent':
    case 'resume_agent':
    case 'send_input':
    case 'send_message':
    case 'followup_task':
      return { kind: 'delegate', prompt: messageIn(fields), followUp: true };
    default:
      return undefined;
  }
}

const messageIn = ({ message, prompt, items }: JsonObject): string | undefined =>
  textsOf(message ?? prompt ?? items).join('\n\n') || undefined;

const SHELL = /(^|[\\/])((ba|z|da|k|fi)?sh|pwsh|powershell|cmd)(\.exe)?$/i;

/** The script given to a shell, or else the words as a shell would take them. */
function commandLine(command: unknown): string | undefined {
  if (!Array.isArray(command)) return asString(command);
  const words = asStrings(command);
  if (SHELL.test(words[0] ?? '') && /^(-l?c|-Command|\/c)$/i.test(words.at(-2) ?? '')) return words.at(-1);
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(' ');
}

export function commandCard(words: unknown, cwd: string | undefined): ToolCard | undefined {
  const [program, patch] = asStrings(words);
  if (program === 'apply_patch') return patchCard(patch ?? '', cwd);
  const command = commandLine(words);
  if (command === undefined) return undefined;
  // A command that goes on after the patch is shown as a command.
  const isPatch =
    /^\s*apply_patch\s/.test(command) && /\*\*\* End Patch\s+['"\w]*$/.test(command.trimEnd().slice(-100));
  return (isPatch ? patchCard(command, cwd) : undefined) ?? { kind: 'shell', command, cwd };
}

function patchCard(patch: string, cwd?: string): CardOf<'edit'> | undefined {
  const resolve = (path: string): string => (!cwd || win32.isAbsolute(path) ? path : posix.join(cwd, path));
  const changes = parsePatch(patch).map((change) => ({
    ...change,
    path: resolve(change.path),
    movedTo: change.movedTo && resolve(change.movedTo),
  }));
  return changes.length > 0 ? { kind: 'edit', changes } : undefined;
}

/** The changes that Codex applied, which unlike the patch have line numbers. */
export const appliedChanges = (changes: unknown): FileChange[] =>
  Object.entries(asObject(changes)).map(([path, change]) => {
    const { type, content, unified_diff: diff, move_path: movedTo } = asObject(change);
    if (type === 'add' || type === 'delete') {
      return {
        path,
        action: type,
        hunks: wholeFileHunks(asString(content) ?? '', type === 'add' ? '+' : '-'),
      };
    }
    return { path, action: 'update', movedTo: asString(movedTo), hunks: unifiedHunks(asString(diff) ?? '') };
  });

const VERBS = new Map<unknown, string>([
  ['read', 'Read'],
  ['search', 'Search for'],
  ['list_files', 'List'],
]);

/** What Codex took a command to be, if it understood all of it. */
export function describeCommand(parsed: unknown): string | undefined {
  const parts = asObjects(parsed).map(
    ({ type, name, query, path }) =>
      VERBS.has(type) && `${VERBS.get(type)} ${asString(name ?? query ?? path) ?? 'files'}`,
  );
  return parts.length > 0 && parts.every(Boolean) ? [...new Set(parts)].join(', ') : undefined;
}
