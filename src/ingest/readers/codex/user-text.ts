// Codex sends much in the user's role that no person typed.
import type { Entry, EntryOf } from '../../../model/turn.ts';
import { asObject, asString, parseJson } from '../json.ts';
import { outerTagText, tagText } from '../tags.ts';
import { parseOutput } from './output.ts';
import { threadId } from './rollout.ts';

const context = (label: string) => (): Entry => ({ type: 'context', label });
const hidden = (): undefined => undefined;

const INJECTED: [string, (text: string) => Entry | undefined][] = [
  ['# AGENTS.md instructions', context('Project instructions')],
  ['<user_instructions>', context('Project instructions')],
  ['<INSTRUCTIONS>', context('Project instructions')],
  ['<skill>', context('Skill instructions')],
  ['<goal_context>', context('Automatic continuation')],
  ['<codex_internal_context', context('Automatic continuation')],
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

const REQUEST_HEADING = '## My request for Codex:';

/** A prompt without what the editor put in front. */
export function typedText(texts: string[]): string {
  const text = texts
    .filter((part) => !isInjected(part))
    .join('\n\n')
    .trim();
  const isWrapped = /^# (Context from my IDE setup|Files mentioned by the user):/.test(text);
  const heading = isWrapped ? text.indexOf(REQUEST_HEADING) : -1;
  return heading < 0 ? text : text.slice(heading + REQUEST_HEADING.length).trim();
}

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
  return { type: 'report', text: statusText(status) ?? body, subagent };
}

/** A subagent's status is a word, or an object with its last message or error. */
export function statusText(status: unknown): string | undefined {
  const { completed, errored } = asObject(status);
  return asString(completed ?? errored ?? status);
}

function reviewReport(text: string): EntryOf<'report'> {
  const results = outerTagText(text, 'results') ?? outerTagText(text, 'user_action')!;
  return { type: 'report', label: 'Review', text: results.trim() };
}
