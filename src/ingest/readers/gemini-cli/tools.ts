// Gemini CLI's tools: their cards, and what their results add.
import type { CardOf } from '../../../model/card.ts';
import type { Step, ToolCall } from '../../../model/step.ts';
import { archiveId } from '../../../system/id.ts';
import * as make from '../card-makers.ts';
import { questionCard } from '../cards.ts';
import type { Dialogue } from '../dialogue.ts';
import { asObject, asString, asTime, flag, parseJson, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { applyDiff, deny, groupedHits, linesIn, pathHits } from '../results.ts';
import { imagesOf, partsOf, textOf } from './parts.ts';
import { finishShell } from './shell.ts';

export const AGENT = 'gemini-cli';

export const cardOf = make.cardsFrom({
  run_shell_command: (input) => make.shell('dir_path')({ dir_path: input.directory, ...input }),
  read_file: ({ file_path, absolute_path, start_line }) =>
    make.read('path')({ path: file_path ?? absolute_path, offset: start_line }),
  write_file: make.write('file_path'),
  replace: make.edit('file_path', 'old_string', 'new_string'),
  glob: make.search,
  grep_search: make.search,
  search_file_content: make.search,
  list_directory: make.list,
  google_web_search: make.webSearch,
  web_fetch: ({ url, prompt }) =>
    make.webFetch({ url: url ?? /https?:\/\/\S+/.exec(asString(prompt) ?? '')?.[0] }),
  write_todos: make.todos('description'),
  ask_user: questionCard,
  invoke_agent: make.delegate('agent_name'),
  delegate_to_agent: make.delegate('agent_name'),
});

const STATUSES = new Map<unknown, ToolCall['status']>([
  ['success', 'ok'],
  ['error', 'failed'],
  ['cancelled', 'interrupted'],
]);

const REFUSED = /^\[Operation Cancelled\] Reason: User (denied execution|did not allow)/;
const BLOCKED =
  /^Tool execution (blocked: |(for .{1,200} )?denied by policy|for .{1,200} requires user confirmation)/;
const UNTRUSTED = /^<untrusted_context>\n|\n<\/untrusted_context>$/gm;
const PARTIAL_READ =
  /^\s*IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d+)-\d+ of (\d+).*\n.*\n\n--- FILE CONTENT \(truncated\) ---\n/;

/** A call's record has its result too. */
export function readCall(dialogue: Dialogue, step: Step, record: JsonObject, context: ReadContext): ToolCall {
  const call = dialogue.call(step, record.id, record.name, record.args);
  const status = STATUSES.get(record.status);
  if (!status) return call;
  const parts = partsOf(record.result);
  // After a resume, each of several parallel calls may hold the results of all.
  const responses = parts.flatMap(({ functionResponse }) =>
    functionResponse ? [asObject(functionResponse)] : [],
  );
  const own = responses.find(({ id }) => id === record.id) ?? responses[0] ?? {};
  const { output, error } = asObject(own.response);
  const text = [asString(output ?? error), textOf(parts)].filter(Boolean).join('\n');
  const bare = text.replace(UNTRUSTED, '') || asString(record.resultDisplay) || '';
  dialogue.answer(record.id, status, bare, asTime(record.timestamp));
  call.images = imagesOf([...parts, ...partsOf(own.parts)], context);
  call.truncated = flag(/^(<tool_output_masked>|Output too large\. Showing)/.test(bare));

  if (typeof record.agentId === 'string') {
    call.subagents = [archiveId(AGENT, record.agentId)];
    if (call.card.kind !== 'delegate') call.card = { kind: 'delegate', role: call.tool };
  }
  if (status !== 'ok' && REFUSED.test(bare)) {
    deny(call);
    call.output = '';
  } else if (status === 'failed' && BLOCKED.test(bare)) deny(call);
  else if (call.card.kind === 'shell') finishShell(call, call.card, record.resultDisplay);
  else if (status === 'ok') applySuccess(call, asObject(record.resultDisplay));
  return call;
}

/** Results that only confirm what the card shows are dropped. */
function applySuccess(call: ToolCall, display: JsonObject): void {
  const { card, output } = call;
  switch (card.kind) {
    case 'read': {
      const [notice, start, total] = PARTIAL_READ.exec(output) ?? [''];
      if (notice) [card.startLine, card.totalLines] = [Number(start), Number(total)];
      return void (call.output = output.slice(notice.length));
    }
    case 'search':
      return finishSearch(call, card);
    case 'question': {
      const answers = asObject(asObject(parseJson(output)).answers);
      card.questions.forEach((question, index) => {
        const answer = asString(answers[index]);
        if (answer) [question.answers, call.output] = [[answer], ''];
      });
      return;
    }
    case 'delegate':
      return void (call.output = output.replace(
        /^Subagent '.*' finished\.\nTermination Reason: GOAL\nResult:\n/,
        '',
      ));
    case 'write':
      card.overwrote = flag(display.isNewFile === false || output.startsWith('Successfully overwrote'));
      break;
    case 'edit':
    case 'todo':
      break;
    default:
      return;
  }
  applyDiff(call, display.fileDiff);
  call.output = '';
}

function finishSearch(call: ToolCall, card: CardOf<'search'>): void {
  const [heading = '', ...lines] = linesIn(call.output).filter((line) => line !== '---');
  if (!heading.startsWith('Found ')) return;
  card.hits =
    call.tool === 'glob' ? pathHits(lines) : groupedHits(lines, /^File: (.+)/, /^L(\d{1,9}): ?(.*)/s);
  card.truncated = flag(heading.includes('(results limited to'));
}
