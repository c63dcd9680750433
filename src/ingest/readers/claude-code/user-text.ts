// Tells what a `user` record without tool results is: most of them were not typed by a person.
import type { Topic } from '../../../model/topic.ts';
import type { EntryOf } from '../../../model/turn.ts';
import { asObject, asString, nonEmpty, type JsonObject } from '../json.ts';
import { outerTagText, splitElements, tagText } from '../tags.ts';
import { contextEntry } from '../transcript.ts';
import { textsOf } from '../blocks.ts';
import { reportsIn, startsAsReport, type JobReport } from './reports.ts';

export type UserText =
  | { kind: 'prompt' | 'slash' | 'shell' | 'summary'; text: string }
  | { kind: 'output'; text: string; failed: boolean }
  /** `text` is the type of a block that this reader does not know. */
  | { kind: 'unknown'; text: string }
  | { kind: 'context'; entry: EntryOf<'context'> }
  | { kind: 'reports'; reports: JobReport[] }
  | { kind: 'interrupt' | 'hidden' };

const LEADING_WRAPPER = /^\s*<(system-reminder|ide_[a-z_]{1,30}|browser_instruction)>/;
const PASTE_TAG = /<pasted_content id="[^"<>]{0,80}">\n?|\n?<\/pasted_content(?: id="[^"<>]{0,80}")?>/g;
const CHANNEL = /<(channel) source="[^<>]{0,2000}>/g;
const BOILERPLATE = /^(?:Caveat: |\[Image: (?:source|original)|Tool loaded\.$)/;

function withoutWrappers(text: string): string {
  for (let match; (match = LEADING_WRAPPER.exec(text));) {
    const closing = `</${match[1]}>`;
    const end = text.indexOf(closing);
    if (end < 0) break;
    text = text.slice(end + closing.length);
  }
  return text.replace(PASTE_TAG, '');
}

export const typedText = (blocks: JsonObject[]): string =>
  textsOf(blocks)
    .map((text) => withoutWrappers(text).trim())
    .filter(Boolean)
    .join('\n\n');

const context = (topic: Topic, label?: string, text?: string): UserText => ({
  kind: 'context',
  entry: contextEntry(topic, label, text),
});

function asReports(text: string): UserText | undefined {
  const reports = nonEmpty(reportsIn(text));
  return reports && { kind: 'reports', reports };
}

export function classifyUser(record: JsonObject, blocks: JsonObject[]): UserText {
  const text = typedText(blocks);
  if (record.isCompactSummary) return { kind: 'summary', text };
  const origin = asString(asObject(record.origin).kind) ?? 'human';
  if (origin === 'channel' || text.startsWith('<channel source="')) return channelPrompt(text);
  const tagged = classifyText(text);
  if (tagged?.kind === 'reports') return tagged;
  if (origin !== 'human') {
    // The wrapper may lie inside a reminder.
    const reports = asReports(text || textsOf(blocks).join('\n'));
    if (reports) return reports;
  }
  if (record.isMeta || (origin !== 'human' && !record.isSidechain)) {
    if (tagged) return tagged.kind === 'context' ? tagged : { kind: 'hidden' };
    return classifyInjected(text, record.sourceToolUseID ? 'skill' : origin);
  }
  if (tagged) return tagged;
  if (text || blocks.some(({ type }) => type === 'image' || type === 'document'))
    return { kind: 'prompt', text };
  const other = blocks.find(({ type }) => type !== 'text');
  if (other) return { kind: 'unknown', text: asString(other.type) ?? 'untyped' };
  return textsOf(blocks).some((block) => block.includes('<ide_')) ? context('editor') : { kind: 'hidden' };
}

/** A person who writes from a chat app. */
function channelPrompt(text: string): UserText {
  const bodies = splitElements(text, CHANNEL).elements.map(({ body }) => body.trim());
  return { kind: 'prompt', text: nonEmpty(bodies)?.join('\n\n') ?? text };
}

/** Only known boilerplate loses its text. `origin` is `human` where the log names no sender. */
export function classifyInjected(text: string, origin: string = 'human'): UserText {
  if (!text || BOILERPLATE.test(text)) return { kind: 'hidden' };
  const skill = /^Base directory for this skill:? ?(.*)/.exec(text);
  if (skill || origin === 'skill') return context('skill', skill?.[1]?.split(/[\\/]/).at(-1));
  if (origin === 'human') return context('injected', '', text);
  if (origin === 'auto-continuation') return context('continuation', '', text);
  const topic = /^(peer|coordinator)/.test(origin) ? 'agent-message' : undefined;
  return { kind: 'reports', reports: [{ entry: { type: 'report', topic, text } }] };
}

/** Undefined for ordinary text, even if it starts with some other tag. */
export function classifyText(text: string): UserText | undefined {
  const starts = (...prefixes: string[]): boolean => prefixes.some((prefix) => text.startsWith(prefix));
  if (starts('<command-name>', '<command-message>')) return { kind: 'slash', text: slashCommand(text) };
  if (starts('<local-command-stdout>', '<local-command-stderr>')) return output(text, 'local-command');
  if (starts('<local-command-')) return { kind: 'hidden' };
  if (starts('<bash-input>')) return { kind: 'shell', text: outerTagText(text, 'bash-input')!.trim() };
  if (starts('<bash-stdout>', '<bash-stderr>')) return output(text, 'bash');
  if (starts('[Request interrupted by user')) return { kind: 'interrupt' };
  if (starts('This session is being continued from a previous conversation'))
    return { kind: 'summary', text };
  if (starts('Stop hook feedback:', '<user-prompt-submit-hook>'))
    return context(
      'hook',
      '',
      outerTagText(text, 'user-prompt-submit-hook') ?? text.replace(/^[^:]*:\s*/, ''),
    );
  return startsAsReport(text) ? asReports(text) : undefined;
}

function slashCommand(text: string): string {
  const name = (tagText(text, 'command-name') ?? tagText(text, 'command-message') ?? '').trim();
  return `/${name.replace(/^\//, '')} ${outerTagText(text, 'command-args') ?? ''}`.trim();
}

function output(text: string, source: 'bash' | 'local-command'): UserText {
  const [stdout, stderr] = ['stdout', 'stderr'].map((stream) => outerTagText(text, `${source}-${stream}`));
  // A shell command may write to stderr and still succeed.
  const failed = source === 'local-command' && Boolean(stderr);
  return {
    kind: 'output',
    text: [stdout, stderr].filter((part) => part && part !== '(no content)').join('\n'),
    failed,
  };
}
