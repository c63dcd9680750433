// The engine's process. The plugin starts it with its settings, and it ends when DSH lets go of it.
import { createBirpc } from 'birpc';
import { explain } from '../cli/explain.ts';
import type { Engine, Harness } from './contract.ts';
import { createEngine } from './engine.ts';

const harness = createBirpc<Harness, Engine>({} as Engine, {
  resolver:
    (name) =>
    async (...args: never[]) => {
      try {
        return await (engine[name as keyof Engine] as (...args: never[]) => unknown)(...args);
      } catch (error) {
        throw new Error(explain(error));
      }
    },
  post: (message) => process.send?.(message),
  on: (listener) => void process.on('message', listener),
  timeout: -1,
});

const engine = createEngine(harness, JSON.parse(process.argv[2] ?? '{}'));

process.once('disconnect', () => process.exit());
