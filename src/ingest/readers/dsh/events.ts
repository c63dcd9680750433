// One handler for each kind of event.
import { archiveId } from '../../../system/id.ts';
import type { Topic } from '../../../model/topic.ts';
import type { Turn } from '../../../model/turn.ts';
import { asNumber, asObject, asString, asTime, flag } from '../json.ts';
import { isRepair, resultOf } from './calls.ts';
import { failureText, textOf, usageFrom } from './content.ts';
import { AGENT } from './layout.ts';
import { closeStream, onAssistantMessage, onAttempt, onChunk, onRetry } from './model-messages.ts';
import type { Handler, LogState } from './state.ts';
import { onInbox, onUserMessage } from './user-messages.ts';

const TURN_ENDS = new Map<unknown, Turn['end']>([
  ['completed', 'completed'],
  ['error', 'failed'],
  ['max-tokens', 'limit'],
  ['blocked', 'blocked'],
  ['aborted', 'interrupted'],
  ['disposed', 'interrupted'],
  ['interrupted', 'interrupted'],
  ['forked', 'interrupted'],
]);

const onTurnEnd: Handler = ({ timeline, unknown }, { data, time }) => {
  const { kind, error } = asObject(data.reason);
  if (!timeline.turn) return;
  if (!TURN_ENDS.has(kind)) unknown.add(`turn/end:${asString(kind)}`);
  timeline.turn.end = TURN_ENDS.get(kind) ?? 'interrupted';
  timeline.turn.error = failureText(error);
  timeline.markAnswered();
  // These two are written when the session is resumed or forked, which may be days later.
  if (kind !== 'interrupted' && kind !== 'forked') timeline.markWork(time);
};

const onRequest: Handler = ({ timeline }, { data }) => {
  timeline.model = asString(asObject(asObject(data.header).config).model) ?? timeline.model;
  if (timeline.step?.blocks.length === 0 && timeline.isWorking) timeline.step.model = timeline.model;
};

const onCall: Handler = ({ timeline, calls }, { data, time }) => {
  calls.start(timeline.stepOf(data, time), data, time);
  timeline.markAnswered();
  timeline.markWork(time);
};

const onResult: Handler = ({ timeline, calls }, { data, time, replaces }) => {
  // A replacement is an old result with its middle pruned away.
  if (replaces) return;
  const result = resultOf(data);
  calls.end(timeline.stepOf(data, time), result, time);
  if (!isRepair(result)) timeline.markWork(time);
};

const onNestedCall: Handler = ({ calls }, { data, time }) => void calls.startNested(data, time);

const onNestedResult: Handler = ({ timeline, calls }, { data, time }) => {
  calls.endNested(data, time);
  if (timeline.isWorking) timeline.markWork(time);
};

const onCompactionSummary: Handler = (state, { data, time }) => {
  state.compaction = state.timeline.add({
    type: 'compaction',
    summary: textOf(data.summary),
    tokensBefore: asNumber(data.shadowedTokenCount),
    model: asString(data.model),
    usage: usageFrom(data.usage),
    at: time,
  });
};

const onCompactionEnd: Handler = (state, { data, time }) => {
  const error = data.error ? (failureText(data.error) ?? '') : undefined;
  if (error !== undefined && state.compaction) state.compaction.error = error;
  else if (error !== undefined) state.timeline.add({ type: 'compaction', summary: '', error, at: time });
  state.compaction = undefined;
};

const onCommand: Handler = ({ timeline, commands }, { data, time }) => {
  const args = asString(data.args)?.trim();
  const text = `/${asString(data.name) ?? ''}${args ? ` ${args}` : ''}`;
  commands.set(data.commandId, timeline.add({ type: 'command', kind: 'slash', text, at: time }));
};

const onCommandDone: Handler = ({ commands }, { data }) => {
  const command = commands.get(data.commandId);
  if (command) Object.assign(command, { output: asString(data.text), failed: flag(data.kind === 'error') });
};

function notice(state: LogState, topic: Topic, text: string, at: number | undefined): void {
  state.timeline.add({ type: 'notice', kind: topic.startsWith('goal') ? 'goal' : 'mode', topic, text, at });
}

const GOAL_PHASES = new Map<unknown, Topic>([
  ['paused', 'goal-paused'],
  ['blocked', 'goal-blocked'],
  ['complete', 'goal-complete'],
]);

const onGoal: Handler = (state, { data, time }) => {
  const objective = asString(asObject(data.goal).objective) ?? '';
  const topic = objective ? (GOAL_PHASES.get(asObject(data.goal).phase) ?? 'goal-active') : 'goal-cleared';
  if (topic + objective !== state.goal) notice(state, topic, objective, time);
  state.goal = topic + objective;
};

const onFolderChange: Handler = (state, { data, time }) => {
  state.calls.cwd = asString(data.cwd);
  if (state.calls.cwd) notice(state, 'folder', state.calls.cwd, time);
};

const onTitle: Handler = (state, { data }) => {
  // A fallback is the start of the prompt, and may stop in the middle of a secret.
  if (asObject(data.source).kind !== 'fallback') state.title = asString(data.title) ?? state.title;
};

const onCatalog: Handler = ({ children }, { data }) => {
  const id = asString(data.childId);
  if (!id) return;
  children.set(id, {
    id,
    name: asString(data.name),
    label: asString(data.label),
    createdAt: asTime(data.childCreatedAt),
  });
};

const onTeamMember: Handler = ({ children }, { data }) => {
  const { id, name, description } = asObject(data.member);
  if (typeof id !== 'string') return;
  children.set(id, { ...children.get(id), id, name: asString(name), label: asString(description) });
};

const onWorkflowMember: Handler = ({ children, workflows }, { data }) => {
  const id = asString(data.childId);
  if (!id) return;
  children.set(id, { ...children.get(id), id });
  const call = workflows.get(data.runId);
  if (call) (call.subagents ??= []).push(archiveId(AGENT, id));
};

const hide: Handler = () => {};

const HIDDEN = `system/message developer/message request/context llm/retry-started agent/retry todo/write
  compaction/prune compact/prune permission/preset sandbox/mode approval/policy model/selection hook/invoked
  hook/result session/title-llm-request web/deepseek-search-llm-request image/offload schedule/change
  deliverables/presented workspace/changes tool-workflow/agent-end tool-workflow/run-end team/mode team/task
  team/message/queued team/message/delivered subagent/model-selection-policy`.split(/\s+/);

const HANDLERS = new Map<string, Handler>([
  ...HIDDEN.map((type): [string, Handler] => [type, hide]),
  ...Object.entries<Handler>({
    'turn/start': ({ timeline }, { data, time }) => void timeline.startTurn(data.turn, time),
    'turn/end': onTurnEnd,
    'step/start': ({ timeline }, { data, time }) => void timeline.startStep(data, time),
    'step/end': (state) => {
      closeStream(state);
      state.timeline.markAnswered();
    },
    'request/header': onRequest,
    'agent/inbox/spliced': onInbox,
    'user/message': onUserMessage,
    'steering/message': onUserMessage,
    'assistant/message': onAssistantMessage,
    'assistant/attempt': onAttempt,
    'assistant/chunk': onChunk,
    'text-chunks': onChunk,
    'reasoning-chunks': onChunk,
    'tool-call-chunks': onChunk,
    'llm/retry': onRetry,
    'tool/call': onCall,
    'tool/result': onResult,
    'tool/ptc-dispatch-start': onNestedCall,
    'tool/code-dispatch-start': onNestedCall,
    'tool/ptc-dispatch': onNestedResult,
    'tool/code-dispatch': onNestedResult,
    'approval/asked': ({ calls }, { data }) => calls.askApproval(data),
    'approval/decided': ({ calls }, { data }) => calls.decideApproval(data),
    'compaction/start': closeStream,
    'compact/start': closeStream,
    'compaction/summary': onCompactionSummary,
    'compact/summary': onCompactionSummary,
    'compaction/end': onCompactionEnd,
    'compact/end': onCompactionEnd,
    'command/run': onCommand,
    'command/done': onCommandDone,
    'plan/mode': (state, { data, time }) => notice(state, data.active ? 'plan-on' : 'plan-off', '', time),
    'goal/change': onGoal,
    'working-directory/change': onFolderChange,
    'workspace-root/change': onFolderChange,
    'job/registered': ({ calls }, { data }) => calls.registerJob(data),
    'job/settled': ({ calls }, { data }) => calls.settleJob(data),
    'session/title': onTitle,
    'session/end-seed': (state, { data }) => (data.inherited === true ? state.inherit() : undefined),
    'agent-preset/selected': (state, { data }) => void (state.preset = asString(data.agentPreset)),
    'subagent/descriptor': (state, { data }) => void (state.descriptor = data),
    'subagent/catalog': onCatalog,
    'team/member': onTeamMember,
    'tool-workflow/run-start': ({ workflows, calls }, { data }) =>
      void workflows.set(data.runId, calls.running('workflow')),
    'tool-workflow/agent-start': onWorkflowMember,
  }),
]);

/** Counted, and shown plainly if the model saw it. */
const onUnknown: Handler = ({ unknown, timeline }, { row, data, time }) => {
  unknown.add(row.type);
  const text = row.surfaceOp ? textOf(asObject(data.message ?? data).content) : '';
  return text ? timeline.add({ type: 'notice', kind: 'unknown', text, at: time }) : undefined;
};

export const handlerOf = (type: string): Handler =>
  HANDLERS.get(type) ?? (/^(feedback|session-log-deepseek|job|action-cards)\//.test(type) ? hide : onUnknown);
