// A user message: what the person typed, and the parts that OpenCode adds and marks as synthetic.
import type { EntryOf } from '../../../model/turn.ts';
import type { Dialogue } from '../dialogue.ts';
import { asObject, asString, nonEmpty, parseJson, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { attributeOf } from '../tags.ts';
import { contextEntry } from '../transcript.ts';
import { imagesOf, isImage, subagentId, taskResult } from './tools.ts';

const FILE_READ = 'Called the Read tool with the following input: ';
const CONTINUATION = /^(Continue if you have next steps|Summarize the task tool output above)/;

export const isShellRequest = (parts: JsonObject[]): boolean =>
  parts.some(({ synthetic, text }) => synthetic && text === 'The following tool was executed by the user');

function asideOf(text: string): EntryOf<'context' | 'report'> {
  if (text.startsWith(FILE_READ))
    return contextEntry('file', asString(asObject(parseJson(text.slice(FILE_READ.length))).filePath));
  if (CONTINUATION.test(text)) return contextEntry('continuation');
  if (!text.startsWith('<task id="')) return contextEntry('injected', '', text);
  const subagent = subagentId(attributeOf(text, 'id'));
  return { type: 'report', topic: 'subagent-report', text: taskResult(text), subagent };
}

export function readUserMessage(
  dialogue: Dialogue,
  uid: string | undefined,
  parts: JsonObject[],
  context: ReadContext,
): void {
  const typed: string[] = [];
  const asides: EntryOf<'context' | 'report'>[] = [];
  let isFileContent = false;
  for (const part of parts) {
    const text = asString(part.type === 'subtask' ? part.prompt : part.text);
    // Plugins show their own remarks as parts that the model is to ignore.
    if (text !== undefined && !part.synthetic && !part.ignored) typed.push(text);
    else if (text !== undefined && !isFileContent) asides.push(asideOf(text));
    isFileContent = Boolean(part.synthetic && text?.startsWith(FILE_READ));
  }
  const attached = parts.filter(({ type }) => type === 'file');
  if (typed.length + attached.length > 0) {
    const isEarly = (dialogue.at ?? Infinity) < (dialogue.turn?.endedAt ?? 0);
    dialogue.prompt(uid, {
      text: typed.join('\n\n'),
      images: imagesOf(attached, context),
      files: nonEmpty(attached.flatMap((file) => (!isImage(file) && asString(file.filename)) || [])),
      delivery: isEarly ? (dialogue.isWorking ? 'steering' : 'queued') : undefined,
    });
  }
  for (const aside of asides) dialogue.add(aside);
}
