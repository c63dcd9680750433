// A prompt apart from what Codex's apps put around it.
import type { EntryOf } from '../../../model/turn.ts';
import { answersText } from '../cards.ts';
import { asObjects, asString, asStrings, nonEmpty, parseJson } from '../json.ts';
import { outerTagText, splitElements } from '../tags.ts';
import { contextEntry } from '../transcript.ts';

export interface Request {
  text: string;
  files?: string[];
  /** What stood in front of it. */
  context?: EntryOf<'context'>[];
  /** Another thread sent it. */
  isDelegated?: boolean;
}

const BROWSER = /<(in-app-browser-context)(?: [^<>]{0,500})?>/g;
const HEADING = /^## My request(?: for \w+)?:[ \t]*$/m;
const SECTION = /^(?=# [^\n]{1,80}:[ \t]*$)/m;

/** `answer` puts a late answer on its question, and tells whether it found that. */
export function parseRequest(text: string, answer: (itemId: unknown, answers: string[]) => boolean): Request {
  if (text.startsWith('<send_user_message_question_reply>')) {
    const body = outerTagText(text, 'send_user_message_question_reply')!.trim();
    const replies = asObjects([parseJson(body)].flat()).map((reply) => {
      const answers = asStrings([reply.answer].flat());
      return {
        question: asString(reply.question) ?? '',
        answers,
        isOnCard: answer(reply.questionItemId, answers),
      };
    });
    const rest = text.split('</send_user_message_question_reply>').slice(1).at(-1) ?? '';
    return { text: (answersText(replies, replies[0]?.isOnCard ?? false) || body) + rest };
  }
  // Sent by another thread, or spoken.
  const relay = /^<(codex|realtime)_delegation>/.exec(text)?.[1];
  if (relay) return { text: outerTagText(text, 'input')?.trim() ?? text, isDelegated: relay === 'codex' };

  const heading = /^(<[a-z]|# [^\n]{1,80}:[ \t]*\n|## My request)/.test(text) ? HEADING.exec(text) : null;
  if (heading)
    return withPreface(text.slice(0, heading.index), text.slice(heading.index + heading[0].length).trim());
  if (text.search(BROWSER) !== 0) return { text };
  const { elements, rest } = splitElements(text, BROWSER);
  return withPreface(elements.map(({ source }) => source).join('\n'), rest);
}

/** Lists of open files and tabs become a label. Selections, comments and unfamiliar sections are kept. */
function withPreface(preface: string, text: string): Request {
  const { elements, rest } = splitElements(preface, BROWSER);
  const context = elements.map(({ body }) => contextEntry('browser', /https?:\/\/\S+/.exec(body)?.[0]));
  const files: string[] = [];
  const others: string[] = [];
  for (const section of rest.split(SECTION)) {
    if (/^# Files (mentioned|pasted) by the user:/.test(section)) {
      for (const [, name] of section.matchAll(/^## (.+?): /gm)) files.push(name!);
    } else if (section.startsWith('# Context from my IDE setup:')) {
      const selection = section.split(/^## Active selection of the file:/m)[1]?.split(/^## Open tabs:/m)[0];
      context.push(contextEntry('editor', /^## Active file: (.*)/m.exec(section)?.[1], selection));
    } else if (section.trim()) others.push(section.trim());
  }
  // Comments on a diff or a page can be the whole request.
  if (text) for (const other of others) context.push(contextEntry(undefined, '', other));
  return { text: text || others.join('\n\n'), files: nonEmpty(files), context };
}
