/** A failure the user can put right. The CLI prints it without a stack trace, so the message says what to do. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
