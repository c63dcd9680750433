// How each agent is made to run the hook. DSH's comes with its plugin.
import { join } from 'node:path';
import { inHome } from '../../ingest/readers/files.ts';
import type { Agent } from '../../model/agents.ts';

/** The hook for one agent, as a shell's command line and as a program with its arguments. */
export interface HookCall {
  line: string;
  argv: string[];
}

export type AgentHook = {
  agent: Agent;
  /** The folder of its settings, if that is not the one of its logs. */
  home?(env: NodeJS.ProcessEnv): string;
  /** The agent is on this machine if this is on the PATH, or if its home exists. */
  program: string;
  /** Relative to the home. */
  file: string;
  /** What the person must agree to before the hook runs. */
  trust?: string;
} & (
  | {
      /** For the lists under `hooks` in the agent's own settings. */ events(
        call: HookCall,
      ): Record<string, object>;
    }
  | { /** For a file that holds nothing else. */ text(call: HookCall): string }
);

/** The variables that move an agent's settings or logs. */
export const HOME_VARIABLES = `DSH_HOME CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME XDG_DATA_HOME OPENCODE_DB
  PI_CODING_AGENT_DIR PI_CODING_AGENT_SESSION_DIR COPILOT_HOME`.split(/\s+/);

const command = ({ line }: HookCall, more: object): object => ({
  hooks: [{ type: 'command', command: line, ...more }],
});

const script = ({ argv: [program, ...args] }: HookCall, body: string): string =>
  `// Written by \`sessionbook join\`, and deleted by \`sessionbook leave\`.
import { spawn } from 'node:child_process';

function fire() {
  const options = { detached: true, stdio: 'ignore', windowsHide: true };
  spawn(${JSON.stringify(program)}, ${JSON.stringify(args)}, options).on('error', () => {}).unref();
}

${body}
`;

export const AGENT_HOOKS: AgentHook[] = [
  {
    agent: 'claude-code',
    program: 'claude',
    file: 'settings.json',
    trust: 'Claude Code runs hooks only in folders that you have trusted, and asks once in each new one.',
    events(call) {
      const hook = command(call, { timeout: 20 });
      return { Stop: hook, StopFailure: hook, SessionEnd: hook };
    },
  },
  {
    agent: 'codex',
    program: 'codex',
    file: 'hooks.json',
    trust:
      'Start `codex` once: it will ask whether to trust the new hooks. Until you agree, it skips them, and `codex exec` does so silently.',
    // Codex warns at each start of a longer limit for SessionEnd.
    events: (call) => ({ Stop: command(call, { timeout: 20 }), SessionEnd: command(call, { timeout: 3 }) }),
  },
  {
    agent: 'gemini-cli',
    program: 'gemini',
    file: 'settings.json',
    trust: 'Gemini CLI runs hooks only in folders that you have trusted.',
    events: (call) => ({
      AfterAgent: command(call, { name: 'sessionbook-turn', timeout: 20_000 }),
      SessionEnd: command(call, { name: 'sessionbook-end', timeout: 20_000 }),
    }),
  },
  {
    agent: 'opencode',
    home: (env) => join(env.XDG_CONFIG_HOME || inHome(env, '.config'), 'opencode'),
    program: 'opencode',
    file: 'plugins/sessionbook.js',
    text: (call) =>
      script(
        call,
        `export const Sessionbook = async () => ({
  event: async ({ event }) => {
    if (event.type === 'session.idle') fire();
  },
});`,
      ),
  },
  {
    agent: 'pi',
    program: 'pi',
    file: 'extensions/sessionbook.js',
    text: (call) =>
      script(
        call,
        `export default function (pi) {
  pi.on('agent_settled', fire);
  pi.on('session_shutdown', fire);
}`,
      ),
  },
  {
    agent: 'copilot-cli',
    program: 'copilot',
    file: 'hooks/sessionbook.json',
    text({ line }) {
      const shell = process.platform === 'win32' ? 'powershell' : 'bash';
      const hook = [{ type: 'command', [shell]: line, timeoutSec: 20 }];
      return `${JSON.stringify({ version: 1, hooks: { agentStop: hook, sessionEnd: hook } }, null, 2)}\n`;
    },
  },
];
