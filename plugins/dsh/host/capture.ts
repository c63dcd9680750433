// For a joined archive, the end of a turn runs the hook that the other agents run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { PluginOrigin } from '../../../src/archive/hooks/dsh-plugin.ts';
import type { Context } from './dsh.ts';
import type { Logs } from './logs.ts';

export function captureTurns(
  ctx: Context,
  logs: Logs,
  { node, hook, consent }: PluginOrigin,
  warn: (error: unknown) => void,
): void {
  async function capture(id: string): Promise<void> {
    await logs.flush(id);
    const child = spawn(node, [hook, 'dsh'], { detached: true, stdio: 'ignore', windowsHide: true });
    child.unref();
    await once(child, 'spawn');
  }

  let captured: Promise<void> = Promise.resolve();
  ctx.on('session/event', ({ id, header }, { type }) => {
    if (type === 'turn/end' && header.origin !== 'subagent' && existsSync(consent))
      captured = captured.then(() => capture(id)).catch(warn);
  });
  // A headless DSH exits right after its turn, but waits for this.
  ctx.effect(() => () => captured);
}
