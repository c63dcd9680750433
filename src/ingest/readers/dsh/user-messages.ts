// Messages in the user's role, of which only some are a person's.
import { archiveId } from '../../../system/id.ts';
import type { Topic } from '../../../model/topic.ts';
import type { Entry, EntryOf, Prompt } from '../../../model/turn.ts';
import { answersText } from '../cards.ts';
import { asObject, asObjects, asString, asStrings, nonEmpty, parseJson, type JsonObject } from '../json.ts';
import { contextEntry } from '../transcript.ts';
import { answeredQuestions } from './cards.ts';
import { textOf, textsOf } from './content.ts';
import { AGENT } from './layout.ts';
import type { Handler, LogEvent, LogState } from './state.ts';

const HUMAN_KINDS = new Set(['user', 'im', 'user-question-reply']);
const REPORT_TOPICS = new Map<string, Topic>([
  ['subagent-report', 'subagent-report'],
  ['subagent-settled', 'subagent-ended'],
  ['agent-message', 'agent-message'],
  ['team-message', 'agent-message'],
  ['coordinator', 'parent-message'],
]);
/** Their text is the same in every session, or is another session's. */
const BOILERPLATE_TOPICS = new Map<string, Topic | undefined>([
  ['agent-instructions', 'instructions'],
  ['skill-invocation', 'skill'],
  ['skill-catalog', 'skill-catalog'],
  ['runtime-context', 'runtime'],
  ['time-context', 'runtime'],
  ['plan-mode', 'runtime'],
  ['goal', 'continuation'],
  ['session-reference', undefined],
]);
const BOILERPLATE_FORMS = new Set<unknown>(['instructions', 'catalog', 'snapshot', 'recall']);
const CONTEXT_TOPICS = new Map<string, Topic>([
  ['tool-jobs', 'background'],
  ['schedule', 'schedule'],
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
  else if (REPORT_TOPICS.has(kind)) entry = report(state, message, source, kind);
  else entry = context(message, source, kind);
  entry.at = event.time;
  return timeline.add(entry);
};

function prompt(state: LogState, { id, content }: JsonObject, source: JsonObject): Prompt {
  const { step, isWorking } = state.timeline;
  const isMidTurn = isWorking && step !== undefined && (step.number > 1 || step.blocks.length > 0);
  // A person can also type into a subagent, and only such a message has an `rpcId`.
  const isTask = state.identity.parent !== undefined && source.kind === 'user' && !source.rpcId;
  const text = textOf(content);
  const files = asObjects(content).filter(({ type }) => type === 'file');
  return {
    type: 'prompt',
    from: isTask ? 'agent' : 'human',
    text: (source.kind === 'user-question-reply' ? lateAnswer(state, text, source) : undefined) ?? text,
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
    topic: sender && isFromParent ? 'parent-message' : REPORT_TOPICS.get(kind),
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

function context(message: JsonObject, source: JsonObject, kind: string): EntryOf<'context'> {
  const topic = BOILERPLATE_TOPICS.get(kind) ?? CONTEXT_TOPICS.get(kind);
  const paths = asStrings(asObjects(source.changes).map(({ path }) => path));
  const detail = asString(source.summary) ?? asString(source.name) ?? paths.join(', ');
  const label = (detail || (topic ? '' : kind)).replace(/[\r\n]+/g, ' ');
  const isBoilerplate = BOILERPLATE_TOPICS.has(kind) || BOILERPLATE_FORMS.has(source.form);
  return contextEntry(topic, label, isBoilerplate ? undefined : textOf(message.content));
}

/** Puts a late answer on its question, and returns it as the person gave it. Undefined if it is in another form. */
function lateAnswer({ calls }: LogState, text: string, { callId }: JsonObject): string | undefined {
  const reply = asObject(parseJson(text));
  const late = answeredQuestions(reply, reply.answers).questions;
  if (late.length === 0) return undefined;
  const call = calls.byId(callId ?? reply.callId);
  const isShown = call?.card.kind === 'question';
  if (isShown) [call.card, call.output] = [answeredQuestions(asObject(call.input), reply.answers), ''];
  return answersText(late, isShown);
}
