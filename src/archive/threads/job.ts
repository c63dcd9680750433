// One run of a command: its workspace, where it reports, and the threads that it may use.
import type { Piscina } from 'piscina';
import type { Problem } from '../../ingest/readers/reader.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { outputOf, type Task, type TaskRequest } from './task.ts';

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
  readonly #cancellation = new AbortController();

  constructor(workspace: Workspace, reporter: Reporter) {
    this.workspace = workspace;
    this.reporter = reporter;
  }

  /** Runs `task` on each input, and yields the results in the order of the inputs. */
  async *run<Needed, Input extends Needed, Output>(
    task: Task<Needed, Output>,
    inputs: Input[],
    label: string,
  ): AsyncGenerator<[Input, Output]> {
    const threaded = inputs.length > MOST_TASKS_WITHOUT_THREADS;
    const ahead: Promise<unknown>[] = [];
    try {
      for (const [index, input] of inputs.entries()) {
        this.#cancellation.signal.throwIfAborted();
        for (const next of inputs.slice(index + ahead.length, index + (threaded ? TASKS_AHEAD : 1))) {
          const started = threaded ? this.#runInThread(task.name, next) : task.run(this.workspace, next);
          // Avoids an unhandled rejection; the error is thrown when this result is awaited.
          started.catch(() => {});
          ahead.push(started);
        }
        yield [input, (await ahead.shift()) as Output];
        this.reporter.progress(label, index + 1, inputs.length);
      }
    } finally {
      // After a failure, nothing may still be writing when the caller cleans up.
      await Promise.allSettled(ahead);
    }
  }

  async #runInThread(name: string, input: unknown): Promise<unknown> {
    this.#pool ??= import('./pool.ts').then(({ startThreads }) => startThreads());
    const request: TaskRequest = { name, workspace: this.workspace, input };
    return outputOf(await (await this.#pool).run(request));
  }

  /** Every run fails at its next task, now and later. */
  cancel(): void {
    this.#cancellation.abort();
  }

  get isCancelled(): boolean {
    return this.#cancellation.signal.aborted;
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
