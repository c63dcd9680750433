// What a successful result adds to its card. Results that only confirm what the card shows are dropped.
import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { asObject, type JsonObject } from '../json.ts';
import { applyDiff, lineHits, linesIn, pathHits } from '../results.ts';

export function applySuccess(call: ToolCall, { result, toolTelemetry }: JsonObject): void {
  const { card, output } = call;
  switch (card.kind) {
    case 'read':
      if (asObject(asObject(toolTelemetry).properties).viewType !== 'directory')
        return withoutLineNumbers(call, card);
      return void (call.card = { kind: 'search', pattern: '', path: card.path });
    case 'search': {
      const mode = asObject(call.input).output_mode ?? 'files_with_matches';
      const lines = /^No (matches|files) /.test(output) ? [] : linesIn(output);
      if (!call.truncated) card.hits = mode === 'files_with_matches' ? pathHits(lines) : lineHits(lines);
      return;
    }
    case 'question': {
      const answer = /^User (?:selected|responded): (.*)/s.exec(output)?.[1];
      if (!answer || !card.questions[0]) return;
      card.questions[0].answers = [answer];
      break;
    }
    case 'plan':
      card.approved = output.startsWith('Plan approved');
      return;
    case 'edit':
    case 'write':
      applyDiff(call, asObject(result).detailedContent);
      break;
    case 'todo':
      break;
    default:
      return;
  }
  call.output = '';
}

/** Some versions number every line. A file that is itself a numbered list must stay as it is. */
function withoutLineNumbers(call: ToolCall, card: CardOf<'read'>): void {
  const first = card.startLine ?? 1;
  if (!call.output.startsWith(`${first}.`)) return;
  const lines = call.output.split('\n');
  if (lines.every((line, index) => line.startsWith(`${first + index}.`)))
    call.output = call.output.replace(/^\d+\. ?/gm, '');
}
