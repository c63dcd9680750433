// Work that can run in a thread. Its input and its outcome are plain data, because classes do not cross threads.
import { messageOf, UserError } from '../../model/errors.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface Task<Input, Output> {
  /** How a thread finds it among those that src/site/publish/worker.ts serves. */
  name: string;
  load(): Promise<unknown>;
  run(workspace: Workspace, input: Input): Promise<Output>;
  /** About how many bytes it reads, which tells whether even a few are worth a thread. */
  sizeOf(workspace: Workspace, input: Input): number;
}

/** Its code loads on first use, so that a run with nothing to do starts quickly. */
export function defineTask<Input, Output>(
  name: string,
  load: () => Promise<(workspace: Workspace, input: Input) => Output | Promise<Output>>,
  sizeOf: Task<NoInfer<Input>, Output>['sizeOf'] = () => 0,
): Task<Input, Output> {
  let loaded: ReturnType<typeof load> | undefined;
  const loadOnce = (): ReturnType<typeof load> => (loaded ??= load());
  return {
    name,
    sizeOf,
    load: loadOnce,
    run: async (workspace, input) => (await loadOnce())(workspace, input),
  };
}

export interface TaskRequest {
  name: string;
  workspace: Workspace;
  input: unknown;
}

interface ErrorData {
  isUserError: boolean;
  message: string;
  stack?: string;
  /** Of a system error, such as ENOSPC. */
  code?: string;
}

export type TaskReply = { output: unknown } | { error: ErrorData };

export interface TaskServer {
  load(name: string): Promise<void>;
  run(request: TaskRequest): Promise<TaskReply>;
}

/** In a thread: answers requests for any of `tasks`. */
export function serveTasks(tasks: Task<never, unknown>[]): TaskServer {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  return {
    load: async (name) => void (await byName.get(name)?.load()),
    async run({ name, workspace, input }) {
      try {
        const task = byName.get(name);
        if (!task) throw new Error(`The worker does not serve the task ${name}.`);
        return { output: await task.run(workspace, input as never) };
      } catch (error) {
        const { stack, code } = Object(error) as NodeJS.ErrnoException;
        return { error: { isUserError: error instanceof UserError, message: messageOf(error), stack, code } };
      }
    },
  };
}

/** Returns or throws what the task did in its thread. */
export function outputOf(reply: TaskReply): unknown {
  if ('output' in reply) return reply.output;
  const { isUserError, message, ...details } = reply.error;
  throw Object.assign(isUserError ? new UserError(message) : new Error(message), details);
}
