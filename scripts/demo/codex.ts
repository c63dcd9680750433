// Writes a scenario as a Codex rollout.
import { diffHunks } from '../../src/ingest/readers/diffs.ts';
import { Recorder } from './recorder.ts';
import type { Call, Scenario } from './scenario.ts';

function toolOf(call: Call, workdir: string): { type: string; request: object; output: string } {
  if (call.tool === 'shell') {
    const request = { name: 'exec_command', arguments: JSON.stringify({ cmd: call.command, workdir }) };
    const output = `Process exited with code ${call.exitCode}\nOutput:\n${call.output}`;
    return { type: 'function_call', request, output };
  }
  if (call.tool !== 'edit') throw new Error(`The Codex writer has no ${call.tool} tool.`);
  const hunks = diffHunks(call.before, call.after).map(({ text }) => `@@\n${text}\n`);
  const input = `*** Begin Patch\n*** Update File: ${call.path}\n${hunks.join('')}*** End Patch`;
  const output = JSON.stringify({
    output: `Success. Updated the following files:\nM ${call.path}\n`,
    metadata: { exit_code: 0 },
  });
  return { type: 'custom_tool_call', request: { name: 'apply_patch', input }, output };
}

export function writeCodex({ title, start, cwd, model, turns }: Scenario): string[] {
  const log = new Recorder(title, Date.parse(start));
  const emit = (type: string, payload: object): void =>
    void log.records.push({ timestamp: log.timestamp, type, payload });
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0 };
  emit('session_meta', {
    id: log.uuid(),
    timestamp: log.timestamp,
    cwd,
    cli_version: '0.140.0',
    source: 'cli',
  });

  for (const { prompt, steps } of turns) {
    const turn_id = log.uuid();
    emit('event_msg', { type: 'task_started', turn_id });
    emit('turn_context', { turn_id, cwd, model });
    emit('response_item', { type: 'message', role: 'user', content: [{ type: 'input_text', text: prompt }] });
    emit('event_msg', { type: 'user_message', message: prompt });
    for (const step of steps) {
      const { input, cached, output } = log.charge(step);
      log.wait(2 + output / 60);
      if (step.think)
        emit('response_item', { type: 'reasoning', summary: [{ type: 'summary_text', text: step.think }] });
      const content = [{ type: 'output_text', text: step.say }];
      const phase = step.calls ? 'commentary' : 'final_answer';
      if (step.say) emit('response_item', { type: 'message', role: 'assistant', content, phase });
      for (const call of step.calls ?? []) {
        const [call_id, tool] = [`call_${log.hex(16)}`, toolOf(call, cwd)];
        emit('response_item', { type: tool.type, call_id, ...tool.request });
        log.wait(call.seconds ?? 0.2);
        emit('response_item', { type: `${tool.type}_output`, call_id, output: tool.output });
      }
      total.input_tokens += input + cached;
      total.cached_input_tokens += cached;
      total.output_tokens += output;
      emit('event_msg', { type: 'token_count', info: { total_token_usage: { ...total } } });
    }
    emit('event_msg', { type: 'task_complete', turn_id });
    log.wait(140);
  }
  return [log.text];
}
