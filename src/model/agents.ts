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
