// One log holds a session and its subagents, whose events carry their id.
import { AGENT_NAMES } from '../../../model/agents.ts';
import type { Session } from '../../../model/session.ts';
import { archiveId } from '../../../system/id.ts';
import { asObject, asString, asTime, type JsonObject } from '../json.ts';
import { readLines } from '../lines.ts';
import { reportGap } from '../problems.ts';
import type { LogFile, ReadContext } from '../reader.ts';
import { Attachments } from './attachments.ts';
import { Thread } from './thread.ts';
import { ClosingTotals } from './usage.ts';
import { applyWorkspace } from './workspace.ts';

export const AGENT = 'copilot-cli';

/** Merely opening and closing a session is no revision of it. */
const REVISION = /^(user\.|assistant\.message|tool\.|abort|session\.(info|compaction_complete))/;

interface Subagent {
  thread: Thread;
  details: Partial<Session> & Pick<Session, 'id' | 'sourceId'>;
}

function placeOf(context: unknown): Partial<Session> {
  const { cwd, branch, repository, repositoryHost, hostType } = asObject(context);
  const host = asString(repositoryHost) ?? 'github.com';
  const isOnGitHub = typeof repository === 'string' && hostType !== 'ado';
  return {
    cwd: asString(cwd),
    branch: asString(branch),
    repository: isOnGitHub ? `https://${host}/${repository}` : undefined,
  };
}

export function readFamily(log: LogFile, workspace: LogFile | undefined, context: ReadContext): Session[] {
  const attachments = new Attachments(context);
  const totals = new ClosingTotals();
  /** By `agentId` and by the id of the call that started each, which is all that older versions give. */
  const subagents = new Map<unknown, Subagent>();
  const links = { attachments, subagentId: (agentId: unknown) => subagents.get(agentId)?.details.id };
  const main = new Thread('human', links);
  const seen = new Set<unknown>();
  let start: JsonObject | undefined;
  let revisedAt: number | undefined;
  const sourceId = (): string => asString(start?.sessionId) ?? '';

  function subagentOf(key: string, data: JsonObject, startedAt: number | undefined): Subagent {
    const known = subagents.get(key);
    if (known) return known;
    const id = archiveId(AGENT, key, sourceId());
    const caller = [...subagents.values()].find(({ thread }) => thread.dialogue.waiting(data.toolCallId));
    const call = (caller?.thread ?? main).dialogue.waiting(data.toolCallId);
    if (call) call.subagents = [id];
    const details = {
      id,
      sourceId: key,
      title: call?.card.kind === 'delegate' ? call.card.description : undefined,
      preset: asString(data.agentName),
      startedAt,
      parent: caller?.details.id ?? archiveId(AGENT, sourceId()),
      parentCall: asString(data.toolCallId ?? data.parentToolCallId),
    };
    const subagent = { thread: new Thread('agent', links), details };
    subagents.set(key, subagent).set(details.parentCall ?? key, subagent);
    return subagent;
  }

  for (const line of readLines(log)) {
    if ('damage' in line) {
      main.dialogue.add(reportGap(context, log, line));
      continue;
    }
    const { record } = line;
    const [type, data, at] = [asString(record.type) ?? '', asObject(record.data), asTime(record.timestamp)];
    if (record.id !== undefined && seen.has(record.id)) continue;
    seen.add(record.id);
    if (REVISION.test(type) && at) revisedAt = Math.max(revisedAt ?? at, at);
    if (type === 'session.start') start ??= data;
    else if (type === 'session.binary_asset') attachments.addAsset(data);
    else {
      const isAboutSubagent = type.startsWith('subagent.');
      const key = asString(record.agentId ?? data.parentToolCallId ?? (isAboutSubagent && data.toolCallId));
      const thread = key ? subagentOf(key, data, at).thread : main;
      thread.dialogue.at = at;
      thread.read(type, data, asString(record.id));
      totals.read(type, data, main.dialogue.lastStep);
    }
  }

  const common = {
    agent: AGENT,
    agentName: AGENT_NAMES[AGENT],
    agentVersion: asString(start?.copilotVersion),
    ...placeOf(start?.context),
  };
  const startedAt = asTime(start?.startTime);
  const session = main.dialogue.finish({ ...common, sourceId: sourceId(), startedAt, revisedAt });
  session.cwd ??= main.trustedFolder;
  applyWorkspace(session, workspace);
  const children = Array.from(new Set(subagents.values()), ({ thread, details }) =>
    thread.dialogue.finish({ ...common, cwd: session.cwd, ...details }),
  );
  return [session, ...children];
}
