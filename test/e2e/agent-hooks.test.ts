// Real agents from npm, offline against a scripted model. TEST_AGENTS names the folder that they are installed in.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, Person, Team } from '../archive/sync/team.ts';
import { hasNamespaces, offline } from '../offline/namespace.ts';
import { write } from '../team.ts';

const [PROMPT, ANSWER] = ['Light the lamp', 'The lamp is lit.'];

interface Agent {
  agent: string;
  command: string[];
  /** Its settings, by their path in the home. */
  files: (model: string) => Record<string, string | object>;
  env?: (model: string) => Record<string, string>;
}

const AGENTS: Agent[] = [
  {
    agent: 'codex',
    // Stands in for the person who answers Codex's question about new hooks.
    command: ['codex', 'exec', '--dangerously-bypass-hook-trust'],
    files: (model) => ({
      '.codex/config.toml': `model = "scripted"\nmodel_provider = "scripted"\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${model}/v1"\nenv_key = "MODEL_KEY"\n`,
    }),
    env: () => ({ MODEL_KEY: 'invented' }),
  },
  {
    agent: 'gemini-cli',
    command: ['gemini', '-m', 'gemini-2.5-flash', '-p'],
    files: () => ({
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } },
      },
    }),
    env: (model) => ({ GEMINI_API_KEY: 'invented', GOOGLE_GEMINI_BASE_URL: model }),
  },
  {
    agent: 'opencode',
    command: ['opencode', 'run', '-m', 'scripted/scripted'],
    files: (model) => ({
      '.config/opencode/opencode.json': {
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${model}/v1` },
            models: { scripted: {} },
          },
        },
      },
    }),
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' }),
  },
  {
    agent: 'pi',
    command: ['pi', '--provider', 'scripted', '--model', 'scripted', '-p'],
    files: (model) => ({
      '.pi/agent/models.json': {
        providers: {
          scripted: {
            baseUrl: `${model}/v1`,
            api: 'openai-completions',
            apiKey: 'invented',
            models: [{ id: 'scripted' }],
          },
        },
      },
    }),
  },
  {
    agent: 'copilot-cli',
    command: ['copilot', '-p'],
    files: () => ({ '.copilot/config.json': {} }),
    env: (model) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${model}/v1`,
      COPILOT_MODEL: 'scripted',
    }),
  },
];

const programOf = ({ command }: Agent) =>
  join(process.env.TEST_AGENTS ?? 'none', 'node_modules/.bin', command[0]!);

test.for(AGENTS)('$agent fires its hook, and the session reaches the remote', async (each, { skip }) => {
  if (process.env.CI && each.agent === 'codex')
    expect([existsSync(programOf(each)), hasNamespaces]).toEqual([true, true]);
  skip(!existsSync(programOf(each)), `It needs ${each.command[0]} in the npm folder that TEST_AGENTS names.`);
  skip(!hasNamespaces, 'It needs `unshare -rn` and `ip`, as on Linux with user namespaces.');
  using network = await offline(join(import.meta.dirname, '../offline/model.ts'), ANSWER);
  const [team, mira] = [new Team({ sync: { quietMinutes: 0 } }), new Person('mira')];
  for (const [path, content] of Object.entries(each.files(network.address)))
    write(mira.home, path, typeof content === 'string' ? content : JSON.stringify(content));
  mira.git('init', '-q', 'code/shop');
  await mira.join(team.url);

  const command = [programOf(each), ...each.command.slice(1), PROMPT];
  const { stdout } = await network.run(command, mira.at('code/shop'), {
    HOME: mira.home,
    ...each.env?.(network.address),
  });
  expect(stdout).toContain(ANSWER);
  await eventually(() => expect(team.history()).toMatch(new RegExp(`${PROMPT}.*${ANSWER}`)));
  expect((await mira.status()).hooks).toContainEqual(
    expect.objectContaining({ agent: each.agent, health: 'working' }),
  );
});
