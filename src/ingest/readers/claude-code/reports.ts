// What other agents and background tasks send: messages and notifications, each in a wrapper of its own.
import type { EntryOf } from '../../../model/turn.ts';
import { attributeOf, outerTagText, splitElements, tagText, type Element } from '../tags.ts';

export interface JobReport {
  entry: EntryOf<'report'>;
  /** The id of the background command or subagent that sent it. */
  job?: string;
  /** The id of the call that started that job. */
  callId?: string;
  exitCode?: number;
}

const MESSAGE = /<((?:teammate|agent|cross-session)-message)(?: [^<>]{0,2000})?>/g;
const FIRST_TAG = new RegExp(`${MESSAGE.source}|<task-notification>`);
/** Claude Code's own opening words. A person may quote a wrapper after any others. */
const PREFACE = /^(?:Another Claude session sent a message|A peer session sent|\[SYSTEM NOTIFICATION)/;
const HAND_BACK = /^\s*\[Subagent hand-back\].{0,2000}?The report follows:\n/s;
const NOTIFICATION_FIELDS = /<(task-id|task-type|tool-use-id|output-file|status|summary|note|usage)>/g;

export const startsAsReport = (text: string): boolean => text.search(FIRST_TAG) === 0 || PREFACE.test(text);

/** Empty if the text has no wrapper. What Claude Code writes around one tells the model how to take it. */
export function reportsIn(text: string): JobReport[] {
  if (!FIRST_TAG.exec(text)?.[1]) {
    // A result may quote a closing tag, so only a notification's own opening lines start another.
    const parts = text.split(/(?=<task-notification>\s*<task-id>)/);
    return parts.flatMap((part) => outerTagText(part, 'task-notification') ?? []).map(notification);
  }
  const { elements, rest } = splitElements(text, MESSAGE);
  const reports = elements.map(message);
  if (rest && !PREFACE.test(rest)) reports.at(-1)!.entry.text += `\n\n${rest}`;
  return reports;
}

function message({ source, body }: Element): JobReport {
  const job = attributeOf(source, 'from');
  const label = ['teammate_id', 'from-name', 'name'].map((name) => attributeOf(source, name)).find(Boolean);
  if (HAND_BACK.test(body)) {
    const text = body.replace(HAND_BACK, '').replace(/^ {2}/gm, '').trim();
    return { entry: { type: 'report', topic: 'subagent-report', label, text }, job };
  }
  const text = body.trim() || (attributeOf(source, 'summary') ?? '');
  return { entry: { type: 'report', topic: 'agent-message', label: label ?? job, text }, job };
}

function notification(body: string): JobReport {
  const tag = /<(result|event)>/.exec(body)?.[1];
  const content = (tag && outerTagText(body, tag)) ?? '';
  const fields = tag ? body.replace(`<${tag}>${content}`, '').replace(`</${tag}>`, '') : body;
  const summary = tagText(fields, 'summary') ?? tagText(fields, 'status') ?? '';
  const unknown = splitElements(fields, NOTIFICATION_FIELDS).rest;
  const text = [content.trim(), unknown].filter(Boolean).join('\n\n');
  const exitCode = /exit code:? (-?\d{1,10})\)?$/.exec(summary)?.[1];
  return {
    entry: {
      type: 'report',
      topic: tag === 'event' ? 'monitor' : 'background',
      label: (text && summary.replace(/^Monitor event: /, '')) || undefined,
      text: text || summary,
    },
    job: tagText(fields, 'task-id'),
    callId: tagText(fields, 'tool-use-id'),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
  };
}
