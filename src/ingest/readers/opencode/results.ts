// What a successful result adds to its card. Results that only confirm what the card shows are dropped.
import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  asStrings,
  flag,
  nonEmpty,
  type JsonObject,
} from '../json.ts';
import { applyDiff, groupedHits, linesIn, pathHits, takeRemark } from '../results.ts';
import { outerTagText } from '../tags.ts';

const CONFIRMATION =
  /^(Edit applied successfully\.|Wrote file successfully\.|Success\. Updated the following files:(\n[AMD] .*)*)\s*/;
const SEARCH_REMARK = /^(Found \d+ matches|No files found$|\(Results (are )?truncated)/;
const LINE_NUMBER = /^(\d{1,9})[:|] ?/gm;

export function applySuccess(call: ToolCall, metadata: JsonObject): void {
  const { card, output } = call;
  switch (card.kind) {
    case 'shell':
      return finishShell(call, card, metadata);
    case 'read':
      return finishRead(call, card, asObject(metadata.display));
    case 'search': {
      const lines = linesIn(output).filter((line) => !SEARCH_REMARK.test(line));
      if (call.tool === 'glob') card.hits = pathHits(lines);
      if (call.tool === 'grep') card.hits = groupedHits(lines, /^(\S.*):$/, /^ {2}Line (\d{1,9}): ?(.*)/s);
      return void (card.truncated = flag(metadata.truncated));
    }
    case 'question':
      card.questions.forEach((question, index) => {
        question.answers = nonEmpty(asStrings(asArray(metadata.answers)[index]));
      });
      return void (metadata.answers && (call.output = ''));
    case 'todo':
      return void (call.output = '');
    case 'write':
      card.overwrote = flag(metadata.exists);
      break;
    case 'edit':
      if (keepsIndentation(card, asString(metadata.diff) ?? '')) applyDiff(call, metadata.diff);
      break;
    default:
      return void (call.truncated = flag(metadata.truncated));
  }
  call.output = output.replace(CONFIRMATION, '');
}

/** OpenCode takes the common indentation out of the diff that it logs, and file history compares whole lines. */
function keepsIndentation({ changes }: CardOf<'edit'>, diff: string): boolean {
  const asked = changes[0]?.hunks.flatMap(({ text }) => text.split('\n')) ?? [];
  const indented = asked.find((line) => /^[+-][ \t]+\S/.test(line));
  return indented === undefined || diff.includes(indented.slice(1));
}

function finishShell(call: ToolCall, card: CardOf<'shell'>, metadata: JsonObject): void {
  const remark = takeRemark(call, /\n*<((?:shell|bash)_metadata)>\n[^<]*<\/\1>$/)?.[0] ?? '';
  card.exitCode = asNumber(metadata.exit);
  card.timedOut = flag(remark.includes('exceeding timeout'));
  if (card.timedOut) call.status = 'failed';
  if (remark.includes('User aborted')) call.status = 'interrupted';
  call.truncated = flag(metadata.truncated || remark.includes('truncated'));
  if (call.output === '(no output)') call.output = '';
}

function finishRead(call: ToolCall, card: CardOf<'read'>, display: JsonObject): void {
  const entries = /^<path>.*\n<type>directory</.test(call.output) && outerTagText(call.output, 'entries');
  if (entries) {
    call.card = { kind: 'search', pattern: '', path: card.path };
    call.output = entries.trim();
    return;
  }
  card.totalLines = asNumber(display.totalLines);
  if (typeof display.text === 'string') {
    card.startLine = asNumber(display.lineStart);
    call.output = display.text;
    return;
  }
  const body = outerTagText(call.output, call.output.startsWith('<file>') ? 'file' : 'content');
  if (body === undefined) return;
  call.output = body.trim();
  takeRemark(call, /\n\n\((End of file|Showing lines|File has more lines|Output).*\)$/);
  card.startLine = Number.parseInt(call.output.slice(0, 9), 10) || undefined;
  call.output = call.output.replace(LINE_NUMBER, '');
}
