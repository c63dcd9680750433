// Messages in the user's role, of which only some are a person's.
import { archiveId } from '../../../system/id.ts';
import type { Entry, EntryOf, Prompt } from '../../../model/turn.ts';
import { asObject, asObjects, asString, asStrings, nonEmpty, type JsonObject } from '../json.ts';
import { textOf, textsOf } from './content.ts';
import { AGENT } from './layout.ts';
import type { Handler, LogEvent, LogState } from './state.ts';

const HUMAN_KINDS = new Set(['user', 'im', 'user-question-reply']);
const AGENT_KINDS = new Set([
  'subagent-report',
  'subagent-settled',
  'agent-message',
  'team-message',
  'coordinator',
]);
const RENAMED_PLUGINS = new Map([
  ['compact', 'compact-checkpoint'],
  ['@deepseek-ai/dsh-system-prompt', 'runtime-context'],
]);

/** The source's kind as format 4 names it. */
function kindOf(source: JsonObject): string {
  const kind = asString(source.kind) ?? 'context';
  if (kind !== 'plugin') return kind.replace(/^plugin:/, '');
  const plugin = asString(source.plugin) ?? kind;
  return RENAMED_PLUGINS.get(plugin) ?? plugin;
}

export const onInbox: Handler = ({ deliveries, timeline }, { data }) => {
  const delivery = data.target === 'next-step' ? 'steering' : 'queued';
  for (const { id } of asObjects(data.inserted)) {
    if (id !== undefined) deliveries.set(id, timeline.isWorking ? delivery : undefined);
  }
};

export const onUserMessage: Handler = (state, event) => {
  const { timeline } = state;
  const message = asObject(event.data.message ?? event.data);
  const source = asObject(message.source);
  const kind = kindOf(source);
  if (kind === 'compact-checkpoint') return checkpoint(state, message, event);
  if (timeline.isWorking) timeline.markWork(event.time);
  if (kind === 'goal' && timeline.step?.number === 1) timeline.adoptCommand('goal');

  let entry: Entry;
  if (HUMAN_KINDS.has(asString(source.kind) ?? '') && !event.replaces) entry = prompt(state, message, source);
  else if (AGENT_KINDS.has(kind)) entry = report(state, message, source, kind);
  else entry = { type: 'context', label: labelOf(kind, source) };
  entry.at = event.time;
  return timeline.add(entry);
};

function prompt(state: LogState, { id, content }: JsonObject, source: JsonObject): Prompt {
  const { step, isWorking } = state.timeline;
  const isMidTurn = isWorking && step !== undefined && (step.number > 1 || step.blocks.length > 0);
  // A person can also type into a subagent, and only such a message has an `rpcId`.
  const isTask = state.identity.parent !== undefined && source.kind === 'user' && !source.rpcId;
  const files = asObjects(content).filter(({ type }) => type === 'file');
  return {
    type: 'prompt',
    from: isTask ? 'agent' : 'human',
    text: textOf(content),
    images: state.readImages(content),
    files: nonEmpty(asStrings(files.map(({ attachment }) => asObject(attachment).name))),
    delivery: isMidTurn ? 'steering' : state.deliveries.get(id),
  };
}

function report(state: LogState, message: JsonObject, source: JsonObject, kind: string): EntryOf<'report'> {
  const sender = asString(source.senderSessionId);
  const isFromParent = kind === 'coordinator' || sender === state.identity.parent;
  return {
    type: 'report',
    label: sender && isFromParent ? 'Message from the parent agent' : labelOf(kind, {}),
    text: textsOf(message.content).join('\n\n'),
    subagent: sender && !isFromParent ? archiveId(AGENT, sender) : undefined,
  };
}

/** The message that stands in for what a compaction removed. Its summary was logged just before. */
function checkpoint(state: LogState, { content }: JsonObject, { time }: LogEvent): Entry {
  const summary = /<compacted-summary>(.*)/s.exec(textOf(content))?.[1]?.replace('</compacted-summary>', '');
  const entry =
    state.compaction ??
    state.timeline.add({ type: 'compaction', summary: (summary ?? textOf(content)).trim(), at: time });
  state.compaction = undefined;
  return entry;
}

function labelOf(kind: string, { summary, name, changes }: JsonObject): string {
  const words = kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll('-', ' ');
  const paths = asStrings(asObjects(changes).map(({ path }) => path));
  const detail = asString(summary) ?? asString(name) ?? paths.join(', ');
  return (detail ? `${words}: ${detail}` : words).replace(/[\r\n]+/g, ' ');
}
