// Calls to the model. Loaded only when there is something to ask.
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { type Task, instructionsFor } from './prompts.ts';
import type { SummarySettings } from './settings.ts';

/** `refused` is about this one question; a `fault` would most likely befall the next one too. */
export type Answer = { content: string } | { refused: true } | { fault: string };

const ADVICE = new Map([
  [401, 'the key was not accepted'],
  [402, 'the account has no credit'],
  [403, 'the key may not use this model'],
  [404, 'check summaries.endpoint and summaries.model'],
  [429, 'the rate limit was reached; lower summaries.concurrency'],
]);

export function connect(
  settings: SummarySettings,
  apiKey: string | undefined,
): (task: Task, material: string) => Promise<Answer> {
  // Only these headers: the client's own carry OpenAI account details from the environment.
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  const client = new OpenAI({
    baseURL: settings.endpoint,
    apiKey: apiKey ?? 'none',
    fetch: (url, init) => fetch(url, { ...init, headers }),
    logLevel: 'off',
  });
  return async (task, material) => {
    // One deadline for the call and its retries.
    const signal = AbortSignal.timeout(Math.ceil(settings.timeoutSeconds * 1000));
    const messages = [
      { role: 'system', content: instructionsFor(task, settings.language) } as const,
      { role: 'user', content: material } as const,
    ];
    try {
      const completion = await client.chat.completions.create(
        { model: settings.model, messages },
        { signal },
      );
      const content: unknown = completion.choices[0]?.message.content;
      return { content: typeof content === 'string' ? content : '' };
    } catch (error) {
      if (!signal.aborted) return failure(error);
      return {
        fault: `no reply came within ${settings.timeoutSeconds} s; check the endpoint or raise summaries.timeoutSeconds`,
      };
    }
  };
}

/** Never repeats the server's own words, which may quote the key. */
function failure(error: unknown): Answer {
  if (error instanceof APIConnectionError) return { fault: 'the endpoint could not be reached' };
  if (!(error instanceof APIError))
    return { fault: 'the reply was no chat completion; check summaries.endpoint' };
  const status = Number(error.status);
  if ([400, 413, 422].includes(status)) return { refused: true };
  return { fault: `HTTP ${status}, ${ADVICE.get(status) ?? 'the endpoint failed'}` };
}
