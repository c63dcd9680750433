// pi's tools: their cards, and what their results add.
import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { blocksOf, imagesOf } from '../blocks.ts';
import * as make from '../card-makers.ts';
import type { Dialogue } from '../dialogue.ts';
import { asObject, asObjects, asString, flag, nonEmpty, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { applyDiff, deny, lineHits, linesIn, pathHits, takeRemark } from '../results.ts';

export const cardOf = make.cardsFrom({
  bash: make.shell(),
  powershell: make.shell(),
  read: make.read('path'),
  write: make.write('path'),
  // Older versions take one replacement, beside the path.
  edit: make.needing('path', (path, input) =>
    make.editCard(
      path,
      asObjects(input.edits ?? [input]).map(({ oldText, newText }) => [oldText, newText]),
    ),
  ),
  grep: make.search,
  find: make.search,
  ls: make.list,
  codemode: make.script('code'),
});

const NESTED_STATUSES = new Map<unknown, ToolCall['status']>([
  ['ok', 'ok'],
  ['error', 'failed'],
]);

export function applyResult(
  call: ToolCall,
  message: JsonObject,
  dialogue: Dialogue,
  context: ReadContext,
): void {
  call.images = imagesOf(blocksOf(message.content), context);
  call.nested = nonEmpty(
    asObjects(asObject(message.nestedCalls).calls).map((inner, index) => {
      const nested = dialogue.looseCall(inner.id, inner.name, inner.arguments);
      nested.number = index + 1;
      nested.status = NESTED_STATUSES.get(inner.status) ?? 'missing';
      nested.output = asString(inner.error) ?? '';
      if (nested.status !== 'missing') interpret(nested, {});
      return nested;
    }),
  );
  interpret(call, asObject(message.details));
}

function interpret(call: ToolCall, details: JsonObject): void {
  const { card, output } = call;
  if (call.status === 'failed') {
    if (output === 'Operation aborted') call.status = 'interrupted';
    else if (output.startsWith('Skipped due to queued user message')) call.status = 'skipped';
    else if (/^(Tool execution was blocked|Blocked by user)/.test(output)) deny(call);
    else if (card.kind === 'shell') finishShell(call, card);
  } else if (card.kind === 'shell') finishShell(call, card);
  else if (card.kind === 'read') {
    const remark = takeRemark(call, /\n\n\[(?:Showing lines \d+-\d+ of (\d+)|\d+ more lines in file).*\]$/);
    if (remark?.[1]) card.totalLines = Number(remark[1]);
  } else if (card.kind === 'search') {
    card.truncated = flag(takeRemark(call, /\n\n\[.*limit reached.*\]$/));
    const lines = /^No (matches|files) found/.test(output) ? [] : linesIn(call.output);
    if (call.tool !== 'ls' && output) card.hits = call.tool === 'grep' ? lineHits(lines) : pathHits(lines);
  } else if (card.kind === 'edit' || card.kind === 'write') {
    applyDiff(call, details.patch);
    if (output.startsWith('Successfully ') && !output.includes('\n')) call.output = '';
  }
}

const ENDING = /(?:^|\n\n)Command (?:exited with code (-?\d{1,10})|(aborted)|(timed out) after.*)$/;

function finishShell(call: ToolCall, card: CardOf<'shell'>): void {
  const [, code, aborted, timedOut] = (call.status === 'failed' && takeRemark(call, ENDING)) || [];
  if (call.status === 'ok' || code) [call.status, card.exitCode] = ['ok', Number(code ?? 0)];
  if (aborted) call.status = 'interrupted';
  card.timedOut = flag(timedOut);
  call.truncated = flag(takeRemark(call, /\n\n\[Showing (?:lines|last) \d.*\]$/));
  if (call.output === '(no output)') call.output = '';
}
