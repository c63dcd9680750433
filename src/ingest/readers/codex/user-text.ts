// Codex sends much in the user's role that no person typed.
import type { Topic } from '../../../model/topic.ts';
import type { Entry, EntryOf } from '../../../model/turn.ts';
import { asObject, asString, parseJson } from '../json.ts';
import { outerTagText, tagText } from '../tags.ts';
import { contextEntry } from '../transcript.ts';
import { parseOutput } from './output.ts';
import { threadId } from './rollout.ts';

const label = (topic: Topic) => (): Entry => contextEntry(topic);
const hidden = (): undefined => undefined;

/** For a wrapper whose text is kept: that of `tag` if it has one, or else all that is inside. */
const kept =
  (topic: Topic, tag?: string) =>
  (text: string): Entry =>
    contextEntry(
      topic,
      '',
      (tag && outerTagText(text, tag)) || text.trim().replace(/^<[^<>]*>|<\/[^<>]*>$/g, ''),
    );

const INJECTED: [string, (text: string) => Entry | undefined][] = [
  ['# AGENTS.md instructions', label('instructions')],
  ['<user_instructions>', label('instructions')],
  ['<INSTRUCTIONS>', label('instructions')],
  ['<skill>', (text) => contextEntry('skill', tagText(text, 'name'))],
  ['<goal_context>', label('continuation')],
  ['<codex_internal_context', label('continuation')],
  ['<hook_prompt', kept('hook')],
  ['<heartbeat>', kept('schedule', 'instructions')],
  ['<environment_context>', hidden],
  ['<recommended_plugins>', hidden],
  ['<turn_aborted>', hidden],
  ['<image', hidden],
  ['</image', hidden],
  ['<user_shell_command>', shellCommand],
  ['<subagent_notification>', subagentReport],
  ['<user_action>', reviewReport],
];

const ruleFor = (text: string): (typeof INJECTED)[number] | undefined =>
  INJECTED.find(([start]) => text.trimStart().startsWith(start));

export const isInjected = (text: string): boolean => ruleFor(text) !== undefined;

/** Undefined for what is typed or hidden. */
export const injectedEntry = (text: string): Entry | undefined => ruleFor(text)?.[1](text);

export const typedText = (texts: string[]): string =>
  texts
    .filter((part) => !isInjected(part))
    .join('\n\n')
    .trim();

function shellCommand(text: string): EntryOf<'command'> {
  const result = parseOutput(outerTagText(text, 'result')?.replace(/^\n/, '') ?? '');
  const command = tagText(text, 'command')?.trim() ?? '';
  return {
    type: 'command',
    kind: 'shell',
    text: command,
    output: result.text.trimEnd(),
    exitCode: result.exitCode,
  };
}

function subagentReport(text: string): EntryOf<'report'> {
  const body = outerTagText(text, 'subagent_notification')!.trim();
  const { agent_id, agent_path, status } = asObject(parseJson(body));
  const id = asString(agent_id ?? agent_path);
  const subagent = id && !id.startsWith('/') ? threadId(id) : undefined;
  return { type: 'report', topic: 'subagent-report', text: statusText(status) ?? body, subagent };
}

/** A subagent's status is a word, or an object with its last message or error. */
export function statusText(status: unknown): string | undefined {
  const { completed, errored } = asObject(status);
  return asString(completed ?? errored ?? status);
}

function reviewReport(text: string): EntryOf<'report'> {
  const results = outerTagText(text, 'results') ?? outerTagText(text, 'user_action')!;
  return { type: 'report', topic: 'review', text: results.trim() };
}
