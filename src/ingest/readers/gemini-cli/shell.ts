// A command's output, and how it ended, from the report that the model gets.
import type { CardOf } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { asString, flag } from '../json.ts';
import { takeRemark } from '../results.ts';

const STOPPED = /^Command was (automatically )?cancelled.*?(?:before it was cancelled[:.]\n?|$)/;
const BACKGROUND = /^Command (?:moved to|is running in) background\W+PID: (\d+)/;
/** Older versions repeat the command first, and list every field. */
const OPENING = /^(?:Command: .*?\nDirectory: [^\n]*\n)?(?:Output|Stdout): /s;
const CLOSING =
  /(?:\nError: \(none\))?(?:\nExit Code: (\S+))?(?:\nSignal: (\S+))?(?:\nBackground PIDs: .*)?(?:\nProcess Group PGID: \S+)?$/;

export function finishShell(call: ToolCall, card: CardOf<'shell'>, display: unknown): void {
  const { output } = call;
  const stopped = STOPPED.exec(output);
  const opening = OPENING.exec(output);
  card.job = BACKGROUND.exec(output)?.[1];
  card.running = flag(card.job);
  if (stopped) {
    call.status = stopped[1] ? 'failed' : 'interrupted';
    card.timedOut = flag(stopped[1]);
    call.output = output.slice(stopped[0].length);
  } else if (call.status === 'interrupted') call.output = asString(display) ?? '';
  else if (opening || call.truncated) {
    call.output = output.slice(opening?.[0].length);
    const [remark, code, signal] = takeRemark(call, CLOSING)!;
    if (call.output === '(empty)') call.output = '';
    card.signal = signal === '0' || signal === '(none)' ? undefined : signal;
    // Only a code other than zero is reported.
    if (code && /^-?\d{1,10}$/.test(code)) [call.status, card.exitCode] = ['ok', Number(code)];
    else if (!code && !card.signal && call.status === 'ok' && (remark || !call.truncated)) card.exitCode = 0;
  }
}
