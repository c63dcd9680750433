// Asks a session's own model through DSH, which holds the key. The call leaves nothing in the log.
import { randomUUID } from 'node:crypto';
import type { Harness } from '../../../src/commands/plugin/contract.ts';
import { type Context, type Route, service } from './dsh.ts';

const TIMEOUT_MS = 120_000;
/** With room for a model that reasons first. */
const MAX_TOKENS = 8192;

export function modelCalls(ctx: Context): Pick<Harness, 'modelOf' | 'ask'> {
  const logged = new Map<string, Route | undefined>();

  /** Never DSH's default model, whose provider may not have seen this session. */
  async function routeOf(id: string): Promise<Route> {
    const current = service(ctx, 'sessions').get(id)?.requestHeader()?.config;
    if (!current && !logged.get(id)) {
      const { events } = await service(ctx, 'sessionQuery').readSession(id);
      logged.set(id, events.findLast(({ type }) => type === 'request/header')?.data?.header?.config);
    }
    const route = current ?? logged.get(id);
    if (!route) throw new Error('This session has not used a model yet.');
    return { provider: route.provider, model: route.model };
  }

  return {
    modelOf: async (id) => (await routeOf(id)).model,
    async ask(id, system, text) {
      const source = { kind: 'plugin', plugin: 'sessionbook' };
      const chunks = service(ctx, 'llm').stream({
        ...(await routeOf(id)),
        system,
        messages: [{ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }],
        maxTokens: MAX_TOKENS,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      let content = '';
      for await (const chunk of chunks) {
        if (chunk.type === 'text-delta') content += chunk.text;
        // Only the code: a provider's own words may quote the key.
        if (chunk.type === 'finish' && chunk.reason.failure)
          return { fault: `the model call failed (${chunk.reason.failure.code ?? chunk.reason.kind})` };
      }
      return { content };
    },
  };
}
