// Shares a list of inputs between this thread and others, and keeps the results in order.
import { setImmediate } from 'node:timers/promises';

type Run<Input, Output> = (input: Input) => Promise<Output>;

/** Results wait for their turn in memory, so only so many tasks run ahead. */
const TASKS_AHEAD = 64;
/** Enough to keep another thread busy while this one is deep in a task of its own. */
const LONGEST_QUEUE = 24;
/** Until a thread has answered, so that little waits for it to start. */
const FIRST_QUEUE = 2;

export async function* share<Input, Output>(
  inputs: Input[],
  here: Run<Input, Output>,
  others: Run<Input, Output>[],
): AsyncGenerator<[Input, Output]> {
  const ahead: { result: Promise<Output>; isDone: boolean }[] = [];
  const helpers = others.map((run) => ({ run, queued: 0, most: FIRST_QUEUE }));
  let next = 0;
  const mayStart = (): boolean => next < inputs.length && ahead.length < TASKS_AHEAD;

  /** Never fails: an error is thrown when its result has its turn. */
  async function startNext(run: Run<Input, Output>): Promise<void> {
    const task = { result: run(inputs[next++] as Input), isDone: false };
    ahead.push(task);
    await Promise.allSettled([task.result]);
    task.isDone = true;
  }

  function feedHelpers(): void {
    // Queues shorten towards the end, so that all finish together.
    const fairShare = (): number => (inputs.length - next) / (helpers.length + 1);
    for (const helper of helpers) {
      for (; mayStart() && helper.queued < Math.min(helper.most, fairShare()); helper.queued++) {
        void startNext(helper.run).then(() => {
          helper.queued--;
          helper.most = LONGEST_QUEUE;
          feedHelpers();
        });
      }
    }
  }

  try {
    feedHelpers();
    // Lets their tasks out, before this thread is deep in one.
    await setImmediate();
    for (const input of inputs) {
      for (feedHelpers(); !ahead[0]?.isDone && mayStart(); feedHelpers()) {
        await startNext(here);
        // Lets the others' answers in.
        await setImmediate();
      }
      yield [input, await ahead.shift()!.result];
    }
  } finally {
    // After a failure, nothing may still be writing when the caller cleans up.
    next = inputs.length;
    await Promise.allSettled(ahead.map(({ result }) => result));
  }
}
