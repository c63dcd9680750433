// One run of a command: its workspace, where it reports, and the threads that it may use.
import type { Problem } from '../../ingest/readers/reader.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { share } from './share.ts';
import { outputOf, type Task } from './task.ts';
import type { Thread } from './thread.ts';

export interface Reporter {
  info(message: string): void;
  warn(message: string): void;
  problem(problem: Problem): void;
  progress(label: string, done: number, total: number): void;
}

/** So few tasks are done before another thread could help. */
const MOST_TASKS_WITHOUT_THREADS = 24;

/** Never fails: a thread that cannot load the task says so when it is given one. */
const load = ({ server }: Thread, { name }: Task<never, unknown>): Promise<void> =>
  server.load(name).catch(() => {});

export class Job {
  readonly workspace: Workspace;
  readonly reporter: Reporter;
  #threads: Promise<Thread[]> | undefined;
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
    const { signal } = this.#cancellation;
    const here = async (input: Input): Promise<Output> => {
      signal.throwIfAborted();
      return task.run(this.workspace, input);
    };
    const others = (await this.#threadsFor(inputs.length)).map(async (thread) => {
      await load(thread, task);
      return (input: Input) => this.#runIn(thread, task, input);
    });
    let done = 0;
    for await (const result of share(inputs, here, others)) {
      signal.throwIfAborted();
      yield result;
      this.reporter.progress(label, ++done, inputs.length);
    }
  }

  /** Runs one task over `size` sessions. If they are many, another thread takes it, and this one can go on. */
  async runBeside<Input, Output>(task: Task<Input, Output>, input: Input, size: number): Promise<Output> {
    const [thread] = await this.#threadsFor(size);
    return thread ? this.#runIn(thread, task, input) : task.run(this.workspace, input);
  }

  /** Threads that are running load the task's code now, while they would only wait. */
  async expect(task: Task<never, unknown>): Promise<void> {
    for (const thread of (await this.#threads) ?? []) void load(thread, task);
  }

  async #threadsFor(tasks: number): Promise<Thread[]> {
    if (tasks <= MOST_TASKS_WITHOUT_THREADS) return [];
    return (this.#threads ??= import('./thread.ts').then(({ startThreads }) => startThreads()));
  }

  async #runIn<Input, Output>(
    { server }: Thread,
    { name }: Task<Input, Output>,
    input: Input,
  ): Promise<Output> {
    return outputOf(await server.run({ name, workspace: this.workspace, input })) as Output;
  }

  /** Every run fails at its next task, now and later. */
  cancel(): void {
    this.#cancellation.abort();
  }

  get isCancelled(): boolean {
    return this.#cancellation.signal.aborted;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Threads that failed to start have been reported by the task that asked for them.
    const threads = (await this.#threads?.catch(() => [])) ?? [];
    await Promise.all(threads.map((thread) => thread.end()));
  }
}
