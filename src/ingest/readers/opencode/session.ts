// A session, from its messages and their parts.
import { AGENT_NAMES } from '../../../model/agents.ts';
import type { Session } from '../../../model/session.ts';
import { archiveId } from '../../../system/id.ts';
import { Dialogue } from '../dialogue.ts';
import { asObject, asObjects, asString, asTime, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { DAMAGED_ROW } from './database.ts';
import { isShellRequest, readUserMessage } from './prompts.ts';
import { readReply, readShellCommand, readSummary } from './replies.ts';
import { AGENT, cardOf } from './tools.ts';

const UNTITLED = /^(New|Child) session - \d{4}-/;

export function readSession(log: JsonObject, context: ReadContext): Session {
  const header = asObject(log.info);
  const parent = asString(header.parentID);
  const { created, updated } = asObject(header.time);
  const [startedAt, cwd] = [asTime(created), asString(header.directory)];
  const dialogue = new Dialogue(cardOf, parent ? 'agent' : 'human');
  const undoneFrom = asObject(header.revert).messageID;
  let revisedAt = asTime(updated) ?? 0;
  let liveTurns = Infinity;
  let isUsersCommand = false;

  for (const message of asObjects(log.messages)) {
    const [info, parts] = [asObject(message.info), asObjects(message.parts)];
    const time = asObject(info.time);
    dialogue.at = asTime(time.created);
    revisedAt = Math.max(revisedAt, dialogue.at ?? 0, asTime(time.completed) ?? 0);
    // A fork has no link to its origin, but its copies keep their times.
    dialogue.isInherited = (dialogue.at ?? Infinity) < (startedAt ?? 0);
    if (undoneFrom && info.id === undoneFrom) liveTurns = dialogue.turn?.number ?? 0;
    if (message.isDamaged) dialogue.add({ type: 'gap', cause: DAMAGED_ROW });

    if (info.role === 'user') {
      // They get new ids too, so the time and the folder make the id that copies of a turn share.
      const uid = parent || !dialogue.at ? asString(info.id) : archiveId(AGENT, String(dialogue.at), cwd);
      isUsersCommand = isShellRequest(parts);
      if (!isUsersCommand) readUserMessage(dialogue, uid, parts, context);
    } else if (info.role !== 'assistant') dialogue.unknown.add(info.role);
    else if (isUsersCommand) readShellCommand(dialogue, parts);
    else if (info.summary === true) readSummary(dialogue, info, parts);
    else readReply(dialogue, info, parts, context);
  }

  const [, title, preset] = /^(.*?)(?: \(@([\w-]+) subagent\))?$/s.exec(asString(header.title) ?? '')!;
  const session = dialogue.finish({
    agent: AGENT,
    agentName: AGENT_NAMES[AGENT],
    agentVersion: asString(header.version),
    sourceId: asString(header.id) ?? '',
    title: title && !UNTITLED.test(title) ? title : undefined,
    preset,
    cwd,
    startedAt,
    parent: parent ? archiveId(AGENT, parent) : undefined,
    revisedAt: revisedAt || undefined,
  });
  for (const turn of session.turns.slice(liveTurns)) turn.abandoned = true;
  return session;
}
