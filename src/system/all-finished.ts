/** Unlike `Promise.all`, waits for all the work before it fails, so that the caller can clean up. */
export async function allFinished(work: unknown[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work))
    if (outcome.status === 'rejected') throw outcome.reason;
}
