// Calls to the model. Loaded only when there is something to ask.
import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { Answer, Ask } from './answer.ts';
import type { SummarySettings } from './settings.ts';

const ADVICE = new Map([
  [401, 'the key was not accepted'],
  [402, 'the account has no credit'],
  [403, 'the key may not use this model'],
  [404, 'check summaries.endpoint and summaries.model'],
  [429, 'the rate limit was reached; lower summaries.concurrency'],
]);

const REFUSALS = [400, 413, 422];

/** Finish reasons that depend on the question. Any other is a server fault, and worth retrying. */
const OWN_ENDINGS = ['stop', 'length', 'content_filter', 'tool_calls'];

function clientFor(settings: SummarySettings, apiKey: string | undefined): OpenAI {
  // Only these headers: the client's own carry OpenAI account details from the environment.
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  return new OpenAI({
    baseURL: settings.endpoint,
    apiKey: apiKey ?? 'none',
    fetch: (url, init) => fetch(url, { ...init, headers }),
    logLevel: 'off',
  });
}

export function connect(settings: SummarySettings, apiKey: string | undefined): Ask {
  const client = clientFor(settings, apiKey);
  const deadlines = new Set<NodeJS.Timeout>();

  const call: Ask = async (instructions, material) => {
    const timeout = new AbortController();
    const deadline = setTimeout(() => timeout.abort(), settings.timeoutSeconds * 1000);
    deadlines.add(deadline);
    const messages = [
      { role: 'system', content: instructions } as const,
      { role: 'user', content: material } as const,
    ];
    try {
      const { choices } = await client.chat.completions.create(
        { ...settings.extraBody, model: settings.model, messages },
        { signal: timeout.signal },
      );
      // Restarts the other calls' timeouts: a server that takes one call at a time has kept them queued.
      for (const waiting of deadlines) waiting.refresh();
      const content: unknown = choices[0]?.message.content;
      const brokenOff = !OWN_ENDINGS.includes(choices[0]?.finish_reason ?? 'stop');
      return { content: typeof content === 'string' ? content : '', brokenOff };
    } catch (error) {
      if (!timeout.signal.aborted) return failure(error);
      return {
        fault: `no reply came within ${settings.timeoutSeconds} s; check the endpoint or raise summaries.timeoutSeconds`,
      };
    } finally {
      clearTimeout(deadline);
      deadlines.delete(deadline);
    }
  };

  // A wrong model gets the same status as a question that is too long. A trivial question tells them apart.
  let trivial: Promise<Answer> | undefined;
  return async (instructions, material) => {
    const answer = await call(instructions, material);
    if (!('refused' in answer)) return answer;
    const control = await (trivial ??= call('Reply with the JSON that you are sent.', '{}'));
    if ('content' in control) return answer;
    if ('fault' in control) return control;
    return {
      fault: `the endpoint refuses every call to ${settings.model}; check summaries.model and summaries.extraBody`,
    };
  };
}

/** Never repeats the server's own words, which may quote the key. */
function failure(error: unknown): Answer {
  if (error instanceof APIConnectionError) return { fault: 'the endpoint could not be reached' };
  if (!(error instanceof APIError))
    return { fault: 'the reply was no chat completion; check summaries.endpoint' };
  const status = Number(error.status);
  if (REFUSALS.includes(status)) return { refused: true };
  return { fault: `HTTP ${status}, ${ADVICE.get(status) ?? 'the endpoint failed'}` };
}
