// One run of a command: its workspace, where it reports, and the threads that it may use.
import type { Problem } from '../../ingest/readers/reader.ts';
import { sumOf } from '../../model/sum.ts';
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

/** So little work is done before another thread could help. */
const MOST_WITHOUT_THREADS = { tasks: 24, bytes: 16_000_000 };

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
    const threads = this.#needsThreads(task, inputs) ? await this.#startThreads() : [];
    const others = threads.map((thread) => (input: Input) => this.#runIn(thread, task, input));
    let done = 0;
    for await (const result of share(inputs, here, others)) {
      signal.throwIfAborted();
      yield result;
      this.reporter.progress(label, ++done, inputs.length);
    }
  }

  /** Runs one task over `size` sessions. If they are many, another thread takes it, and this one can go on. */
  async runBeside<Input, Output>(task: Task<Input, Output>, input: Input, size: number): Promise<Output> {
    const [thread] = size > MOST_WITHOUT_THREADS.tasks ? await this.#startThreads() : [];
    return thread ? this.#runIn(thread, task, input) : task.run(this.workspace, input);
  }

  /** Threads that are running load the task's code now, while they would only wait. */
  async expect({ name }: Task<never, unknown>): Promise<void> {
    // A thread that cannot load the task says so when it is given one.
    for (const { server } of (await this.#threads) ?? []) server.load(name).catch(() => {});
  }

  #needsThreads<Input>({ sizeOf }: Task<Input, unknown>, inputs: Input[]): boolean {
    if (inputs.length < 2) return false;
    if (this.#threads || inputs.length > MOST_WITHOUT_THREADS.tasks) return true;
    return sumOf(inputs, (input) => sizeOf(this.workspace, input)) > MOST_WITHOUT_THREADS.bytes;
  }

  #startThreads(): Promise<Thread[]> {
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
