import { CHANNEL, type PanelApi, type PanelReply } from '../../../src/ui/plugin/protocol.ts';
import { t } from '../../../src/ui/plugin/words.ts';
import type { PageContext } from './dsh.ts';

/** The engine, as the page reaches it through DSH's guarded RPC. */
export function panelApi({ connection }: PageContext): PanelApi {
  async function call(method: string, args: unknown[]): Promise<unknown> {
    const answer = await connection.rpc.call(CHANNEL, method, args).catch(() => undefined);
    if (!answer?.ok) throw new Error(t('unreachable'));
    const reply = answer.value as PanelReply;
    if ('fault' in reply) throw new Error(reply.fault);
    return reply.result;
  }
  return new Proxy({} as PanelApi, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        call(method, args),
  });
}
