// Writes a scenario as a Claude Code log.
import { diffHunks } from '../../src/ingest/readers/diffs.ts';
import { Recorder } from './recorder.ts';
import type { Call, Scenario } from './scenario.ts';

function toolOf(call: Call, cwd: string): { name: string; input: object; result: string; details?: object } {
  switch (call.tool) {
    case 'shell': {
      const { command, description, output, exitCode } = call;
      const result = exitCode ? `Exit code ${exitCode}\n${output}` : output;
      const details = { stdout: output, stderr: '', interrupted: false };
      return {
        name: 'Bash',
        input: { command, description },
        result,
        details: exitCode ? undefined : details,
      };
    }
    case 'read': {
      const lines = call.text.split('\n').map((line, index) => `${index + 1}\t${line}`);
      const file = { filePath: `${cwd}/${call.path}`, content: call.text, startLine: 1 };
      return {
        name: 'Read',
        input: { file_path: file.filePath },
        result: lines.join('\n'),
        details: { type: 'text', file },
      };
    }
    case 'write': {
      const [filePath, content] = [`${cwd}/${call.path}`, call.text];
      const result = `File created successfully at: ${filePath}`;
      return {
        name: 'Write',
        input: { file_path: filePath, content },
        result,
        details: { type: 'create', filePath, content },
      };
    }
    case 'grep': {
      const input = { pattern: call.pattern, output_mode: 'content', '-n': true };
      const result = call.hits.map((hit) => hit.join(':')).join('\n');
      return { name: 'Grep', input, result, details: { mode: 'content', content: result } };
    }
    case 'edit': {
      const input = { file_path: `${cwd}/${call.path}`, old_string: call.before, new_string: call.after };
      const structuredPatch = diffHunks(call.before, call.after, call.line).map(({ text, ...starts }) => ({
        ...starts,
        lines: text.split('\n'),
      }));
      const result = `The file ${input.file_path} has been updated successfully.`;
      return { name: 'Edit', input, result, details: { filePath: input.file_path, structuredPatch } };
    }
    case 'todos':
      return {
        name: 'TodoWrite',
        input: { todos: call.items },
        result: 'Todos have been modified successfully.',
      };
    default:
      throw new Error(`The Claude Code writer has no ${call.tool} tool.`);
  }
}

export function writeClaudeCode({ title, start, cwd, model, turns }: Scenario): string[] {
  const log = new Recorder(title, Date.parse(start));
  const sessionId = log.uuid();
  let parentUuid: string | null = null;
  const emit = (type: string, message: object, toolUseResult?: object): void => {
    const envelope = {
      parentUuid,
      uuid: log.uuid(),
      sessionId,
      isSidechain: false,
      userType: 'external',
      cwd,
      version: '2.1.90',
    };
    log.records.push({
      type,
      ...envelope,
      timestamp: log.timestamp,
      message: { role: type, ...message },
      toolUseResult,
    });
    parentUuid = envelope.uuid;
  };

  for (const { prompt, steps } of turns) {
    emit('user', { content: prompt });
    for (const step of steps) {
      const { input, cached, output } = log.charge(step);
      const usage = { input_tokens: input, cache_read_input_tokens: cached, output_tokens: output };
      const response = {
        id: `msg_${log.hex(16)}`,
        type: 'message',
        model,
        usage,
        stop_sequence: null,
        stop_reason: step.calls ? 'tool_use' : 'end_turn',
      };
      const emitBlock = (block: object): void => {
        log.wait(1 + JSON.stringify(block).length / 200);
        emit('assistant', { ...response, content: [block] });
      };
      if (step.think) emitBlock({ type: 'thinking', thinking: step.think, signature: '' });
      if (step.say) emitBlock({ type: 'text', text: step.say });
      for (const call of step.calls ?? []) {
        const [id, tool] = [`toolu_${log.hex(16)}`, toolOf(call, cwd)];
        emitBlock({ type: 'tool_use', id, name: tool.name, input: tool.input });
        log.wait(call.seconds ?? 0.2);
        const is_error = call.tool === 'shell' && call.exitCode !== 0;
        emit(
          'user',
          { content: [{ type: 'tool_result', tool_use_id: id, content: tool.result, is_error }] },
          tool.details,
        );
      }
    }
    log.wait(140);
  }
  log.records.push({ type: 'ai-title', aiTitle: title, sessionId });
  return [log.text];
}
