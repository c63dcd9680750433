import type { SessionHeader } from './session.ts';

/** The agents whose logs Sessionbook reads: each one's id, and its name for display. */
export const AGENT_NAMES = {
  dsh: 'DeepSeek Harness',
  'claude-code': 'Claude Code',
  codex: 'Codex',
  'gemini-cli': 'Gemini CLI',
  opencode: 'OpenCode',
  pi: 'pi',
  'copilot-cli': 'Copilot CLI',
};

export type Agent = keyof typeof AGENT_NAMES;

export const AGENTS = Object.keys(AGENT_NAMES) as Agent[];

/** What goes before a session's id. DSH resumes from its own list of sessions. */
const RESUME_COMMANDS = new Map<string, string>([
  ['claude-code', 'claude --resume '],
  ['codex', 'codex resume '],
  ['gemini-cli', 'gemini --resume '],
  ['opencode', 'opencode --session '],
  ['pi', 'pi --session '],
  ['copilot-cli', 'copilot --resume='],
] satisfies [Agent, string][]);

/** To be run in the session's folder, where its log is. Undefined for an id that a shell could misread. */
export function resumeCommand({
  agent,
  sourceId,
  parent,
}: Pick<SessionHeader, 'agent' | 'sourceId' | 'parent'>): string | undefined {
  const command = RESUME_COMMANDS.get(agent);
  return command && !parent && /^\w[\w.-]*$/.test(sourceId) ? command + sourceId : undefined;
}
