// Logs of all three agents, with a text from `plant` in each place that their formats have.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** `long` holds every kind; `short` is one token, for titles and file names. Each call makes new ones. */
export interface Plant {
  long(): string;
  short(): string;
}

const START = Date.UTC(2026, 5, 1);
const uuid = (number: number) => `${String(number).padStart(8, 'a')}-0000-4000-8000-000000000000`;
const signed = (sign: string, text: string) => text.split('\n').map((line) => sign + line);
const coloured = (text: string) => text.replace(/.+/g, '\u001b[32m$&\u001b[0m');
const asJson = (text: string) => JSON.stringify({ body: JSON.stringify({ text }) });

function writeLog(path: string, records: object[]) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

function writeClaudeCode(folder: string, { long, short }: Plant) {
  const [sessionId, cwd] = [uuid(1), '/Users/plantedann/shop'];
  let count = 100;
  const chain = (records: object[], more = {}) =>
    records.map((record, index) => ({
      sessionId,
      cwd,
      version: '2.0.0',
      gitBranch: 'main',
      isSidechain: false,
      ...more,
      ...record,
      parentUuid: index === 0 ? null : uuid(count),
      uuid: uuid(++count),
      timestamp: new Date(START + count * 1000).toISOString(),
    }));
  const user = (content: unknown, toolUseResult?: object) => ({
    type: 'user',
    message: { role: 'user', content },
    toolUseResult,
  });
  const reply = (...content: object[]) => ({
    type: 'assistant',
    message: { id: `msg_${++count}`, role: 'assistant', model: 'claude-sonnet-4-5', content },
  });
  const tool = (name: string, input: object, content: string, result?: object) => {
    const id = `toolu_${++count}`;
    return [
      reply({ type: 'tool_use', id, name, input }),
      user([{ type: 'tool_result', tool_use_id: id, content }], result),
    ];
  };
  const eachLine = (text: string, lead: (line: number) => string) =>
    text
      .split('\n')
      .map((line, index) => lead(index + 1) + line)
      .join('\n');
  const [before, after, request, task] = [long(), long(), short(), long()];
  const lines = [...signed('-', before), ...signed('+', after)];
  const file_path = `${cwd}/${short()}.txt`;

  writeLog(join(folder, `${sessionId}.jsonl`), [
    ...chain([
      user(`Use ${request}\n${long()}`),
      reply({ type: 'thinking', thinking: long() }),
      ...tool('Bash', { command: long(), description: short() }, coloured(long())),
      ...tool(
        'Read',
        { file_path },
        eachLine(long(), (line) => `${String(line).padStart(6)}→`),
      ),
      ...tool('Edit', { file_path, old_string: before, new_string: after }, 'Updated', {
        filePath: file_path,
        originalFile: long(),
        structuredPatch: [{ oldStart: 1, newStart: 1, lines }],
      }),
      ...tool('Write', { file_path, content: long() }, 'Created'),
      ...tool(
        'Grep',
        { pattern: short(), output_mode: 'content' },
        eachLine(long(), (line) => `a.txt:${line}:`),
      ),
      ...tool('mcp__vault__put', { [short()]: { body: asJson(long()) } }, asJson(long())),
      ...tool('Agent', { description: short(), prompt: task }, long(), {
        status: 'completed',
        agentId: 'a1b2c3d',
      }),
      reply({ type: 'text', text: `${long()}\nPlanted for Claude Code.` }),
    ]),
    { type: 'ai-title', sessionId, aiTitle: `Use ${request.slice(0, 34)}…` },
  ]);
  const subagent = chain([user(task), reply({ type: 'text', text: long() })], {
    isSidechain: true,
    agentId: 'a1b2c3d',
  });
  writeLog(join(folder, sessionId, 'subagents/agent-a1b2c3d.jsonl'), subagent);
}

function writeCodex(folder: string, { long, short }: Plant) {
  const write = (id: string, meta: object, records: [string, object][]) => {
    const all: [string, object][] = [
      [
        'session_meta',
        { id, cwd: 'C:\\Users\\plantedbo\\shop', cli_version: '0.130.0', source: 'cli', ...meta },
      ],
      ['event_msg', { type: 'task_started', turn_id: id }],
      ...records,
      ['event_msg', { type: 'task_complete', turn_id: id }],
    ];
    writeLog(
      join(folder, `rollout-2026-06-01T00-00-00-${id}.jsonl`),
      all.map(([type, payload], index) => ({
        timestamp: new Date(START + index * 1000).toISOString(),
        type,
        payload,
      })),
    );
  };
  const item = (payload: object): [string, object] => ['response_item', payload];
  const ask = (text: string): [string, object][] => [
    item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] }),
    ['event_msg', { type: 'user_message', message: text }],
  ];
  const say = (text: string) =>
    item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] });
  const tool = (name: string, input: object, output: string) => [
    item({ type: 'function_call', name, call_id: name, arguments: JSON.stringify(input) }),
    item({ type: 'function_call_output', call_id: name, output }),
  ];
  const patch = [
    '*** Begin Patch',
    `*** Add File: ${short()}.txt`,
    ...signed('+', long()),
    '*** Update File: a.txt',
    '@@',
    ...signed('-', long()),
    ...signed('+', long()),
    '*** End Patch',
  ].join('\n');

  write(
    uuid(2),
    { git: { branch: short(), repository_url: `https://ann:${short()}@git.example/shop.git` } },
    [
      ...ask(long()),
      item({ type: 'reasoning', summary: [{ type: 'summary_text', text: long() }] }),
      ...tool('exec_command', { cmd: long() }, coloured(long())),
      ...tool('update_plan', { plan: [{ step: long(), status: 'pending' }] }, 'Plan updated'),
      ...tool('mcp__vault__put', { body: asJson(long()) }, asJson(long())),
      item({ type: 'custom_tool_call', name: 'apply_patch', call_id: 'patch', input: patch }),
      item({ type: 'custom_tool_call_output', call_id: 'patch', output: 'Success.' }),
      say(`${long()}\nPlanted for Codex.`),
    ],
  );
  write(uuid(3), { source: { subagent: { thread_spawn: { parent_thread_id: uuid(2), depth: 1 } } } }, [
    ...ask(long()),
    say(long()),
  ]);
}

function writeDsh(folder: string, { long, short }: Plant) {
  type Event = [type: string, data: object];
  const write = (id: string, header: object, events: Event[]) => {
    const all: Event[] = [
      ['turn/start', { turn: 1 }],
      ...events,
      ['turn/end', { turn: 1, reason: { kind: 'completed' } }],
    ];
    writeLog(join(folder, id, 'session.v4.jsonl'), [
      {
        type: 'session',
        version: 4,
        id,
        createdAt: START,
        cwd: '/home/plantedcy/shop',
        delegationDepth: 0,
        ...header,
      },
      ...all.map(([type, data], seq) => ({ type, seq, time: START + seq * 1000, data, surfaceOp: 'append' })),
    ]);
  };
  let steps = 0;
  const ask = (text: string): Event => [
    'user/message',
    { role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } },
  ];
  const step = (block: { type: string; [field: string]: string }, after: Event[] = []): Event[] => {
    const at = { turn: 1, step: ++steps };
    const chunks = (block.text ?? block.arguments!).match(/[^]{1,14}/g)!;
    const stream = [
      {
        type: `${block.type}-chunks`,
        time0: START,
        index: 0,
        dt: chunks.slice(1).map(() => 1),
        [block.text ? 'texts' : 'args']: chunks,
      },
    ];
    const message = {
      role: 'assistant',
      content: [block],
      source: { kind: 'model', model: 'deepseek-v4-flash' },
    };
    const events: Event[] = [
      ['step/start', {}],
      ['assistant/message', { message, stream }],
      ...after,
      ['step/end', {}],
    ];
    return events.map(([type, data]) => [type, { ...at, ...data }]);
  };
  const tool = (name: string, input: object, text: string, meta?: object) => {
    const call = { name, arguments: JSON.stringify(input) };
    const message = {
      role: 'tool',
      source: { kind: 'tool', callId: name },
      toolCallId: name,
      content: [{ type: 'text', text }],
    };
    return step({ type: 'tool-call', id: name, ...call }, [
      ['tool/call', { callId: name, ...call }],
      ['tool/result', { message, meta }],
    ]);
  };
  const [oldText, newText, path] = [long(), long(), `/home/plantedcy/shop/${short()}.txt`];
  const numbered = long()
    .split('\n')
    .map((line, index) => `${index + 1}: ${line}`)
    .join('\n');

  write(uuid(4), {}, [
    ask(long()),
    ['session/title', { title: `Use ${short()}`, source: { kind: 'provider' } }],
    ...step({ type: 'reasoning', text: long() }),
    ...tool('bash', { command: long() }, coloured(long())),
    ...tool(
      'read',
      { file_path: path },
      `<path>${path}</path>\n<type>file</type>\n<content>\n${numbered}\n</content>`,
    ),
    ...tool('edit', { file_path: path, old_string: oldText, new_string: newText }, 'Updated', {
      diffs: [{ path, oldText, newText }],
    }),
    ...tool('write', { file_path: path, content: long() }, 'Created'),
    ...tool('vault_put', { body: asJson(long()) }, asJson(long())),
    ...step({ type: 'text', text: `${long()}\nPlanted for DSH.` }),
  ]);
  write(uuid(5), { parentSession: uuid(4), origin: 'subagent', delegationDepth: 1 }, [
    ask(long()),
    ...step({ type: 'text', text: long() }),
  ]);
}

export function writePlantedLogs(folder: string, plant: Plant) {
  writeClaudeCode(join(folder, 'claude-code'), plant);
  writeCodex(join(folder, 'codex'), plant);
  writeDsh(join(folder, 'dsh'), plant);
}
