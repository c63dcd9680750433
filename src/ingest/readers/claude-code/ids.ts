import { AGENT_NAMES } from '../../../model/agents.ts';
import { archiveId } from '../../../system/id.ts';

export const AGENT = 'claude-code';
export const AGENT_NAME = AGENT_NAMES[AGENT];

export const mainId = (sessionId: string): string => archiveId(AGENT, sessionId);

export const subagentId = (agentId: string, sessionId: string): string =>
  archiveId(AGENT, agentId, sessionId);
