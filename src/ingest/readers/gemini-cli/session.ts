// From a log's messages to a session.
import { AGENT_NAMES } from '../../../model/agents.ts';
import type { Usage } from '../../../model/primitives.ts';
import type { Session } from '../../../model/session.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import { archiveId } from '../../../system/id.ts';
import { Dialogue } from '../dialogue.ts';
import { asCount, asObjects, asString, asTime, isObject, type JsonObject } from '../json.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { contextEntry } from '../transcript.ts';
import { workingFolder } from './folder.ts';
import { readLog, type Identity, type MessageItem } from './log.ts';
import { textOf } from './parts.ts';
import { AGENT, cardOf, readCall } from './tools.ts';
import { readUserMessage } from './user-text.ts';

/** What Gemini CLI writes in the model's name. */
const PLACEHOLDER =
  /^(Got it\. Thanks for the |Binary content received\. |\[Continuing from previous|\[The previous response was interrupted)/;

/** Gemini's input includes cached tokens, and its output leaves out thoughts. */
function usageOf(tokens: unknown): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  const count = (key: string): number => asCount(tokens[key]) ?? 0;
  return {
    input: Math.max(0, count('input') - count('cached')) + count('tool'),
    output: count('output') + count('thoughts'),
    cacheRead: count('cached'),
    cacheWrite: 0,
  };
}

function readReply(dialogue: Dialogue, message: JsonObject, context: ReadContext): Entry | undefined {
  const text = textOf(message.content);
  const calls = asObjects(message.toolCalls);
  if (!message.tokens && calls.length === 0 && (!text || PLACEHOLDER.test(text))) return undefined;
  const step = dialogue.step({ model: asString(message.model), usage: usageOf(message.tokens) });
  const thoughts = asObjects(message.thoughts).flatMap(({ subject, description }) => [
    asString(subject) && `**${asString(subject)}**`,
    asString(description),
  ]);
  dialogue.say(step, 'reasoning', thoughts.filter(Boolean).join('\n\n'));
  dialogue.say(step, 'text', text);
  const results = calls.map((call) => readCall(dialogue, step, call, context));
  // A subagent ends with a call, and nothing goes back to the model once every call is cancelled.
  if (results.every(({ tool, status }) => tool === 'complete_task' && status === 'ok'))
    dialogue.end('completed');
  else if (calls.every(({ status }) => status === 'cancelled')) dialogue.end('interrupted');
  return step;
}

function readMessage(dialogue: Dialogue, message: JsonObject, context: ReadContext): Entry | undefined {
  if (message.type === 'user') return readUserMessage(dialogue, message, context);
  if (message.type === 'gemini' || message.type === 'model') return readReply(dialogue, message, context);
  const text = textOf(message.content);
  if (message.type === 'error') {
    if (dialogue.isWorking) dialogue.end('failed', text);
    else dialogue.add({ type: 'notice', kind: 'error', text });
  } else if (message.type !== 'info' && message.type !== 'warning') dialogue.addUnknown(message.type, text);
  else if (text === 'Request cancelled.') dialogue.end('interrupted');
  else if (text) dialogue.add(contextEntry('runtime', '', text));
  return undefined;
}

const summaryOf = ({ message }: MessageItem): string =>
  textOf(message.content)
    .replace(/<\/?state_snapshot>/g, '')
    .trim();

export function readSession(file: LogFile, identity: Identity, context: ReadContext): Session | undefined {
  const log = readLog(file, identity, context);
  if (!log) return undefined;
  const isSubagent = log.header.kind === 'subagent';
  const dialogue = new Dialogue(cardOf, isSubagent ? 'agent' : 'human');
  const live: Turn[] = [];
  /** By a message's id: its entry, and how many turns were live before it. */
  const places = new Map<unknown, { entry?: Entry; turns: number }>();

  for (const item of log.items) {
    if ('gap' in item) dialogue.add(item.gap);
    else if ('unknown' in item) dialogue.unknown.add(item.unknown);
    else if ('rewindTo' in item) {
      // A resume also rewinds, but only past a closing remark.
      const withdrawn = live.splice(places.get(item.rewindTo)?.turns ?? Infinity);
      for (const turn of withdrawn) turn.abandoned = true;
      if (withdrawn.length > 0) dialogue.rewind();
    } else {
      const { message, snapshot } = item;
      const [before, turns] = [dialogue.turn, live.length];
      dialogue.at = asTime(message.timestamp);
      const entry = snapshot
        ? dialogue.compact({ summary: summaryOf(item) }, places.get(snapshot.firstKept ?? '')?.entry)
        : readMessage(dialogue, message, context);
      places.set(message.id, { entry, turns });
      if (dialogue.turn !== before) live.push(dialogue.turn!);
    }
  }
  return dialogue.finish({
    agent: AGENT,
    agentName: AGENT_NAMES[AGENT],
    sourceId: identity.id,
    // A subagent's summary is its answer.
    title: (!isSubagent && asString(log.header.summary)) || undefined,
    cwd: workingFolder(file, log),
    startedAt: asTime(log.header.startTime),
    parent: identity.parent && archiveId(AGENT, identity.parent),
  });
}
