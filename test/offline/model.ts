// A scripted model that gives every request the answer in its first argument. It prints its address, and
// speaks OpenAI's Responses and Chat Completions, and Gemini's API.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const text = process.argv[2];
const message = { type: 'message', id: 'msg_1', role: 'assistant', content: [{ type: 'output_text', text }] };
const chunk = (delta: object, finish_reason: string | null) => ({
  id: 'chat_1',
  object: 'chat.completion.chunk',
  model: 'scripted',
  choices: [{ index: 0, delta, finish_reason }],
});

const STREAMS: Record<string, unknown[]> = {
  '/responses': [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item: message },
    { type: 'response.completed', response: { id: 'resp_1' } },
  ],
  '/chat/completions': [chunk({ role: 'assistant', content: text }, null), chunk({}, 'stop')],
  ':streamGenerateContent': [
    { candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason: 'STOP' }] },
  ],
};

const server = createServer((request, response) => {
  const events = Object.entries(STREAMS).find(([path]) => request.url!.includes(path))?.[1];
  request.resume().on('end', () => {
    response.writeHead(events ? 200 : 404, { 'content-type': 'text/event-stream' });
    response.end(events?.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
});
server.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
