// Code mode: what a script's calls did. Events tell of those that ended in time, in versions that log them.
// The others are known only from the script's text and what it printed.
import type { ToolCall } from '../../../model/step.ts';
import { parseOutput, type Output } from './output.ts';
import { applyOutput, isRefusal } from './results.ts';
import { namedCalls, type NamedCall } from './script-calls.ts';

const COMMANDS = /^(exec_command|shell_command|shell|write_stdin)$/;
const SHOWN = /\btools\W+(exec_command|shell_command|shell|write_stdin|apply_patch|update_plan)\b/g;
const ERROR = /^Script error:\s*(Error: )?/;

export function addNested(script: ToolCall, call: ToolCall): void {
  call.number = (script.nested ??= []).push(call);
}

/** What makes an event's call and a named one the same. */
function identityOf({ card }: ToolCall): string | undefined {
  if (card.kind === 'edit')
    return `edit ${card.changes.map(({ path }) => path.split(/[\\/]/).at(-1)).sort()}`;
  return card.kind === 'shell' && !card.followUp ? `shell ${card.command.trim()}` : undefined;
}

/** What each call printed, as far as the order tells. */
function outputsOf(calls: NamedCall[], printed: Output[]): Map<NamedCall, Output> {
  const zip = (some: NamedCall[], outputs: Output[]): Map<NamedCall, Output> | undefined =>
    some.length === outputs.length ? new Map(some.map((call, at) => [call, outputs[at]!])) : undefined;
  const commands = calls.filter(({ tool }) => COMMANDS.test(tool));
  const results = printed.filter(({ exitCode, job }) => exitCode !== undefined || job !== undefined);
  if (results.length > 0) return zip(commands, results) ?? new Map();
  if (printed.length === 0 || calls.some(({ isSure }) => !isSure)) return new Map();
  const text = printed.map((part) => part.text).join('\n');
  // A patch or a plan answers with an empty object, if the script prints that at all.
  const isAlone = calls.every(
    (call) => call === commands[0] || /^(apply_patch|update_plan)$/.test(call.tool),
  );
  return zip(calls, printed) ?? (isAlone ? zip(commands, [{ text }]) : undefined) ?? new Map();
}

/** The call that an error came from, if only one can be meant. */
function culpritOf(calls: NamedCall[], error: string): NamedCall | undefined {
  const suspects = calls.length > 1 ? calls.filter(({ tool }) => error.includes(tool)) : calls;
  return suspects.length === 1 && isRefusal(error) ? suspects[0] : undefined;
}

export interface ScriptEnd {
  /** One for each time that the script printed. */
  parts: string[];
  isComplete: boolean;
}

/** Nests the calls that no event told of, and returns them. `toCall` gives undefined for a call with no card. */
export function addNamedCalls(
  script: ToolCall,
  { parts, isComplete }: ScriptEnd,
  toCall: (named: NamedCall) => ToolCall | undefined,
): ToolCall[] {
  if (script.card.kind !== 'script') return [];
  const logged = (script.nested ?? []).filter(identityOf);
  const mentions = script.card.code.match(SHOWN)?.length ?? 0;
  if (mentions <= logged.length && !parts.some((part) => part.includes('"session_id"'))) return [];
  const printed = parts.filter((part) => !ERROR.test(part)).map(parseOutput);

  const calls = namedCalls(script.card.code);
  const outputs = outputsOf(calls, printed);
  const error = parts.find((part) => ERROR.test(part) || part.includes('apply_patch verification failed'));
  const reason = error?.replace(ERROR, '') ?? '';
  const culprit = culpritOf(calls, reason);
  const reached = culprit && !isComplete ? calls.slice(0, calls.indexOf(culprit) + 1) : calls;
  const events = Map.groupBy(logged, identityOf);
  const added: ToolCall[] = [];
  for (const named of reached) {
    const output = named === culprit ? { text: reason } : outputs.get(named);
    const call = output || named.isSure ? toCall(named) : undefined;
    if (!call || events.get(identityOf(call))?.pop()) continue;
    const isInDoubt = !culprit && (!isComplete || (error !== undefined && call.card.kind === 'edit'));
    if (output || !isInDoubt) applyOutput(call, output ?? { text: '' });
    addNested(script, call);
    added.push(call);
  }
  return added;
}

/** What the script printed, less what its nested calls show. */
export function ownOutput({ nested = [] }: ToolCall, parts: string[]): string {
  const shown = new Set(['{}', '', ...nested.map(({ output }) => output)]);
  return parts.filter((part) => !shown.has(part) && !shown.has(parseOutput(part).text)).join('\n');
}
