/** Unlike `Promise.all`, fails only once nothing is still at work, so that the caller can clean up. */
export async function allFinished(work: unknown[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work))
    if (outcome.status === 'rejected') throw outcome.reason;
}
