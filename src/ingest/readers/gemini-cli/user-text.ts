// Tells what a person typed from what Gemini CLI sends in their name.
import type { Entry, EntryOf } from '../../../model/turn.ts';
import { textsOf } from '../blocks.ts';
import type { Dialogue } from '../dialogue.ts';
import { asString, type JsonObject } from '../json.ts';
import type { ReadContext } from '../reader.ts';
import { outerTagText } from '../tags.ts';
import { contextEntry } from '../transcript.ts';
import { imagesOf, partsOf, textOf } from './parts.ts';

const REFERENCES = '--- Content from referenced files ---';
const SHELL =
  /^I ran the following shell command:\n```sh\n(.*?)\n```\n\nThis produced the following result:\n```\n(.*)\n```$/s;
const STEERING = /^User (steering update|hints):\n<user_input>/;

function injected(text: string): EntryOf<'context'> | undefined {
  if (text.startsWith('<session_context>')) return contextEntry('runtime');
  if (text.startsWith('<hook_context>')) return contextEntry('hook', '', outerTagText(text, 'hook_context'));
  if (/^Here is (the|a summary of changes in the) user's editor context/.test(text))
    return contextEntry('editor');
  if (text === 'System: Please continue.') return contextEntry('continuation');
  if (/^(\[System: |System: Potential loop detected)/.test(text)) return contextEntry('injected', '', text);
  return undefined;
}

function shellCommand(text: string): EntryOf<'command'> | undefined {
  const [, command, result] = SHELL.exec(text) ?? [];
  if (command === undefined) return undefined;
  const [remark = '', code] = /^Command exited with code (\d{1,10})\.\n/.exec(result!) ?? [];
  const ending = code ? { exitCode: Number(code), failed: true as const } : {};
  return { type: 'command', kind: 'shell', text: command, output: result!.slice(remark.length), ...ending };
}

export function readUserMessage(
  dialogue: Dialogue,
  message: JsonObject,
  context: ReadContext,
): Entry | undefined {
  const parts = partsOf(message.content);
  const texts = textsOf(parts);
  const start = texts.findIndex((text) => text.trim() === REFERENCES);
  const files = (start < 0 ? [] : texts.splice(start)).flatMap(
    (text) => /^\nContent from @(.+):\n$/.exec(text)?.[1] ?? [],
  );
  const hasResults = parts.some(({ functionResponse }) => functionResponse);
  const asides: Entry[] = files.map((file) => contextEntry('file', file));
  const typed: string[] = [];
  for (const text of texts) {
    const aside = injected(text) ?? shellCommand(text);
    if (aside) asides.push(aside);
    else if (STEERING.test(text))
      dialogue.prompt(undefined, { text: outerTagText(text, 'user_input')!.trim(), delivery: 'steering' });
    // The calls have these results already.
    else if (!hasResults) typed.push(text);
  }

  const sent = typed.join('\n').trim();
  const shown = textOf(message.displayContent).trim();
  const images = hasResults ? undefined : imagesOf(parts, context);
  let prompt: Entry | undefined;
  // When the agent prompts itself, the text for display is still the request before.
  if (shown && sent === 'Please continue.') asides.push(contextEntry('continuation'));
  else if (sent || (images && !dialogue.isWorking)) {
    prompt = dialogue.prompt(asString(message.id), { text: shown || sent, images });
    if (shown && shown !== sent && start < 0) asides.push(contextEntry('injected', '', sent));
  }
  for (const aside of asides) dialogue.add(aside);
  return prompt ?? asides[0];
}
