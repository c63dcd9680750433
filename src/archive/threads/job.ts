// One run of a command: its workspace, where it reports, and the threads that it may use.
import type { Piscina } from 'piscina';
import { UserError } from '../../model/errors.ts';
import type { Problem } from '../../ingest/readers/reader.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { TaskInput, TaskName, TaskOutput } from '../../site/publish/worker.ts';

export interface Reporter {
  info(message: string): void;
  warn(message: string): void;
  problem(problem: Problem): void;
  progress(label: string, done: number, total: number): void;
}

/** Starting threads costs more than this many tasks take. */
const MOST_TASKS_WITHOUT_THREADS = 24;
/** Results wait for their turn in memory, so only so many tasks run ahead. */
const TASKS_AHEAD = 48;

export class Job {
  readonly workspace: Workspace;
  readonly reporter: Reporter;
  #pool: Promise<Piscina> | undefined;

  constructor(workspace: Workspace, reporter: Reporter) {
    this.workspace = workspace;
    this.reporter = reporter;
  }

  /** Runs a task of worker.ts on each input, and yields the results in the order of the inputs. */
  async *run<Name extends TaskName, Input extends TaskInput<Name>>(
    name: Name,
    inputs: Input[],
    label: string,
  ): AsyncGenerator<[Input, TaskOutput<Name>]> {
    const threaded = inputs.length > MOST_TASKS_WITHOUT_THREADS;
    const ahead: Promise<unknown>[] = [];
    try {
      for (const [index, input] of inputs.entries()) {
        for (const next of inputs.slice(index + ahead.length, index + (threaded ? TASKS_AHEAD : 1))) {
          const task = this.#start({ name, workspace: this.workspace, input: next }, threaded);
          // Its failure surfaces when its turn comes.
          task.catch(() => {});
          ahead.push(task);
        }
        yield [input, (await ahead.shift()) as TaskOutput<Name>];
        this.reporter.progress(label, index + 1, inputs.length);
      }
    } finally {
      // After a failure, nothing may still be writing when the caller cleans up.
      await Promise.allSettled(ahead);
    }
  }

  async #start(
    task: { name: TaskName; workspace: Workspace; input: unknown },
    threaded: boolean,
  ): Promise<unknown> {
    if (!threaded) return (await import('../../site/publish/worker.ts')).default(task);
    this.#pool ??= import('./pool.ts').then(({ startThreads }) => startThreads());
    return (await this.#pool).run(task).catch((error: Error) => {
      // An error loses its class on the way from a thread.
      throw error.stack?.startsWith('UserError') ? new UserError(error.message) : error;
    });
  }

  /** Gives their memory back. A later task starts new ones. */
  async endThreads(): Promise<void> {
    // A pool that failed to start has been reported by the task that asked for it.
    const pool = await this.#pool?.catch(() => undefined);
    this.#pool = undefined;
    await pool?.destroy();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.endThreads();
  }
}
