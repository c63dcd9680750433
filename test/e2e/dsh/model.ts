// A scripted model in OpenAI's streaming format, run as a process: node model.ts SCRIPT.json
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';

export interface Reply {
  reasoning?: string;
  text?: string;
  call?: [tool: string, input: object];
  /** The reply waits until this file exists. */
  after?: string;
}

/** By the start of a prompt, the reply for each of its steps. */
export type Script = Record<string, Reply[]>;

const textOf = ({ content }: any): string =>
  typeof content === 'string' ? content : (content ?? []).map((part: any) => part.text ?? '').join('');

function replyTo({ messages, tools }: any, script: Script): Reply {
  if (!tools) {
    const instructions = textOf(messages[0]);
    const title = /Chinese/.test(instructions) ? '模型写的标题' : 'A title by the model';
    if (!/JSON/.test(instructions)) return { text: 'Retry failed uploads' };
    return {
      text: JSON.stringify({ title, result: title, items: [{ goal: title, result: title, turns: [1] }] }),
    };
  }
  const stepsOf = (message: any) =>
    Object.entries(script).find(
      ([start]) => message.role === 'user' && textOf(message).startsWith(start),
    )?.[1];
  const at = messages.findLastIndex(stepsOf);
  const taken = messages.slice(at).filter(({ role }: any) => role === 'assistant').length;
  return stepsOf(messages[at] ?? {})?.[taken] ?? { text: 'The script has no reply.' };
}

let calls = 0;
const server = createServer(async (request, response) => {
  const script = JSON.parse(readFileSync(process.argv[2]!, 'utf8'));
  const { reasoning, text, call, after } = replyTo(await json(request), script);
  const send = (choice: object, rest = {}) =>
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: {}, ...choice }], ...rest })}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (reasoning) send({ delta: { reasoning_content: reasoning } });
  while (after && !existsSync(after)) await delay(50);
  if (text) send({ delta: { content: text } });
  if (call) {
    const invoked = { name: call[0], arguments: JSON.stringify(call[1]) };
    send({
      delta: { tool_calls: [{ index: 0, id: `call_${++calls}`, type: 'function', function: invoked }] },
    });
  }
  send(
    { finish_reason: call ? 'tool_calls' : 'stop' },
    { usage: { prompt_tokens: 900, completion_tokens: 60 } },
  );
  response.end('data: [DONE]\n\n');
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as any).port}`));
