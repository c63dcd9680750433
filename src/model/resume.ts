// The command that takes a session up again in its own agent.
import type { SessionHeader } from './session.ts';

const COMMANDS = new Map([
  // DSH ships no terminal interface, so its command needs a task.
  ['dsh', 'dsh --profile headless --session-id ID continue'],
  ['claude-code', 'claude --resume ID'],
  ['codex', 'codex resume ID'],
  ['gemini-cli', 'gemini --resume ID'],
  ['opencode', 'opencode -s ID'],
  ['pi', 'pi --session ID'],
  ['copilot-cli', 'copilot --resume=ID'],
]);

// Shells disagree on quoting, so log text enters a command only where none of them gives it a meaning.
const PLAIN_ID = /^[a-z\d][\w.-]*$/i;
const PLAIN_FOLDER = /^(~\/|(?=\/|[a-z]:[\\/]))((?:[a-z]:)?(?:\\?[\p{L}\p{N} _./@+-])+)$/iu;

function enter(folder: string): string {
  const [, home, rest] = PLAIN_FOLDER.exec(folder) ?? [];
  if (!rest) return '';
  return `cd ${home}${/[ \\]/.test(rest) ? `"${rest}"` : rest} && `;
}

/** None for a subagent, which only its parent can address. */
export function resumeCommand(session: SessionHeader): string | undefined {
  const { agent, sourceId, cwd = '', parent, preset, forkedFrom } = session;
  // The headless profile refuses these, and only the web interface's list can open them.
  const command = agent === 'dsh' && (preset || forkedFrom) ? 'dsh web' : COMMANDS.get(agent);
  if (!command || parent || !PLAIN_ID.test(sourceId)) return undefined;
  return enter(cwd) + command.replace('ID', sourceId);
}
