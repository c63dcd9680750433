// Registers the command, the tools, the skill and the browser's channel, and passes each call to the engine.
import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { PluginOrigin } from '../../../src/archive/hooks/dsh-plugin.ts';
import type { Harness, Offer } from '../../../src/commands/plugin/contract.ts';
import { messageOf } from '../../../src/model/errors.ts';
import { CHANNEL, type PanelReply } from '../../../src/ui/plugin/protocol.ts';
import { captureTurns } from './capture.ts';
import type { Context, Services } from './dsh.ts';
import { EngineProcess } from './engine-process.ts';
import { Logs } from './logs.ts';
import { modelCalls } from './model.ts';

/** So long DSH's start waits for the list of tools, which a first turn should have. */
const MOST_WAIT_MS = 2000;

const warn = (error: unknown): void => console.error(`Sessionbook: ${messageOf(error)}`);

/** A name that another plugin has taken costs that one feature, and nothing else. */
function register<Name extends keyof Services>(
  ctx: Context,
  name: Name,
  add: (service: Services[Name]) => () => unknown,
): void {
  ctx.inject([name], (scope) =>
    scope.effect(() => {
      try {
        return add((scope as Pick<Services, Name>)[name]);
      } catch (error) {
        warn(error);
        return () => {};
      }
    }),
  );
}

function registerOffer(ctx: Context, child: EngineProcess, { tools, skill }: Offer): void {
  register(ctx, 'skills', (skills) => skills.register({ ...skill, source: 'runtime' }));
  for (const tool of tools) {
    register(ctx, 'tools', (registry) =>
      registry.register({
        ...tool,
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        execute: (given, { agent }) => child.engine.tool(agent.session.id, tool.name, given),
      }),
    );
  }
}

export async function start(ctx: Context, config: unknown, origin: PluginOrigin): Promise<void> {
  const logs = new Logs(ctx);
  const harness: Harness = {
    sessions: async () =>
      (await logs.list()).map(({ id, cwd, origin: kind }) => ({ id, cwd, isSubagent: kind === 'subagent' })),
    logOf: (id) => logs.logOf(id),
    revisionOf: async (id) => logs.revisionOf(id),
    ...modelCalls(ctx),
  };
  const program = { ...origin, node: existsSync(origin.node) ? origin.node : process.execPath };
  const child = new EngineProcess(harness, config, program);
  ctx.effect(() => () => (child.stop(), logs.close()));
  ctx.on('session/event', (session, event) => logs.note(session, event));
  captureTurns(ctx, logs, program, warn);

  register(ctx, 'commands', (commands) =>
    commands.register({
      name: 'book',
      description: 'Export this session with Sessionbook, or prepare a review or a hand-off',
      // Without a hint, DSH would send a command that has arguments to the model.
      input: { hint: '[format] [view] [surface] [latest | id], review [focus], or handoff' },
      handler: ({ agent, rawInput }) =>
        child.engine.command(agent.session.id, rawInput).then(
          (text) => ({ kind: 'success', text }),
          (error: unknown) => ({ kind: 'error', text: messageOf(error) }),
        ),
    }),
  );

  const answer = (method: string, args: unknown): Promise<PanelReply> =>
    child.engine.panel(method, args as unknown[]).then(
      (result) => ({ result }),
      (error: unknown) => ({ fault: messageOf(error) }),
    );
  // DSH's plain routes answer any origin. Its RPC checks the origin and, from 0.2, the login.
  register(ctx, 'connection', ({ rpc }) =>
    rpc.handle(CHANNEL, async (method, args) => ({ ok: true, value: await answer(method, args) }), {
      authority: 'loopback',
    }),
  );

  const offered = child.engine
    .offer()
    .then((offer) => registerOffer(ctx, child, offer))
    .catch(warn);
  await Promise.race([offered, delay(MOST_WAIT_MS, undefined, { ref: false })]);
}
