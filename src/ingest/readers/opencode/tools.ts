// OpenCode's tools: their cards, and what their results add.
import type { Image } from '../../../model/primitives.ts';
import type { Step, ToolCall } from '../../../model/step.ts';
import { archiveId } from '../../../system/id.ts';
import * as make from '../card-makers.ts';
import { questionCard } from '../cards.ts';
import type { Dialogue } from '../dialogue.ts';
import { asObject, asObjects, asString, asTime, nonEmpty, type JsonObject } from '../json.ts';
import { imageFromBase64 } from '../media.ts';
import type { ReadContext } from '../reader.ts';
import { deny } from '../results.ts';
import { applySuccess } from './results.ts';

export const AGENT = 'opencode';

export const cardOf = make.cardsFrom({
  bash: make.shell('workdir'),
  read: make.read('filePath'),
  write: make.write('filePath'),
  edit: make.edit('filePath', 'oldString', 'newString'),
  multiedit: make.needing('filePath', (path, { edits }) =>
    make.editCard(
      path,
      asObjects(edits).map(({ oldString, newString }) => [oldString, newString]),
    ),
  ),
  apply_patch: make.patch,
  patch: make.patch,
  glob: make.search,
  grep: make.search,
  list: make.list,
  websearch: make.webSearch,
  webfetch: make.webFetch,
  todowrite: make.todos('content'),
  question: questionCard,
  task: make.delegate('subagent_type', 'task_id'),
});

const REFUSED =
  /^(?:Error: )?The user (?:rejected permission.*?(?:feedback: (.*)|$)|dismissed this question)/s;
const FORBIDDEN = /^(Error: )?The user has specified a rule which prevents/;

export const subagentId = (id: unknown): string | undefined =>
  typeof id === 'string' ? archiveId(AGENT, id) : undefined;

export const isImage = ({ mime }: JsonObject): boolean => asString(mime)?.startsWith('image/') ?? false;

export const imagesOf = (files: JsonObject[], context: ReadContext): Image[] | undefined =>
  nonEmpty(
    files.filter(isImage).map(({ url, filename }) => ({
      ...imageFromBase64(asString(url)?.split(';base64,', 2)[1], context),
      name: asString(filename),
    })),
  );

/** A subagent's answer, without the lines that frame it. */
export const taskResult = (text: string): string =>
  text
    .replace(/^(<task id=.*>|task_id: ses_.*|<\/?task(_result|_error)?>)$/gm, '')
    .replace(/<task_metadata>\nsession_id: \w+\n<\/task_metadata>$/, '')
    .trim();

/** A call's part has its result too. */
export function readCall(dialogue: Dialogue, step: Step, part: JsonObject, context: ReadContext): void {
  const state = asObject(part.state);
  const [metadata, time] = [asObject(state.metadata), asObject(state.time)];
  const call = dialogue.call(step, part.callID, part.tool, state.input);
  call.startedAt = asTime(time.start) ?? call.startedAt;
  const subagent = call.card.kind === 'delegate' && subagentId(metadata.sessionId);
  if (subagent) call.subagents = [subagent];
  if (state.status !== 'completed' && state.status !== 'error') return;
  // An unknown tool, or arguments that do not fit, come back as a completed call of `invalid`.
  const isOk = state.status === 'completed' && call.tool !== 'invalid';
  dialogue.answer(
    part.callID,
    isOk ? 'ok' : 'failed',
    asString(state.output ?? state.error) ?? '',
    asTime(time.end),
  );
  call.images = imagesOf(asObjects(state.attachments), context);
  if (!isOk) applyError(call, metadata);
  else if (call.card.kind === 'delegate') call.output = taskResult(call.output);
  else applySuccess(call, metadata);
}

function applyError(call: ToolCall, metadata: JsonObject): void {
  const refusal = REFUSED.exec(call.output);
  if (refusal || FORBIDDEN.test(call.output)) deny(call, refusal?.[1]);
  if (refusal) call.output = '';
  if (metadata.interrupted || call.output === 'Tool execution aborted')
    [call.status, call.output] = ['interrupted', asString(metadata.output) ?? ''];
}
