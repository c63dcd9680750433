// Tells what a `user` record without tool results is: most of them were not typed by a person.
import { asObject, asString, type JsonObject } from '../json.ts';
import { outerTagText, tagText } from '../tags.ts';
import { textsOf } from './content.ts';

export type UserText =
  | { kind: 'prompt' | 'slash' | 'shell' | 'summary' | 'notification' | 'teammate'; text: string }
  | { kind: 'output'; text: string; failed: boolean }
  /** `text` is the type of a block that this reader does not know. */
  | { kind: 'unknown'; text: string }
  | { kind: 'context'; label: string }
  | { kind: 'interrupt' | 'hidden' };

const LEADING_WRAPPER = /^\s*<(system-reminder|ide_opened_file|ide_selection)>/;

function withoutWrappers(text: string): string {
  for (let match; (match = LEADING_WRAPPER.exec(text));) {
    const closing = `</${match[1]}>`;
    const end = text.indexOf(closing);
    if (end < 0) break;
    text = text.slice(end + closing.length);
  }
  return text;
}

export const typedText = (blocks: JsonObject[]): string =>
  textsOf(blocks)
    .map((text) => withoutWrappers(text).trim())
    .filter(Boolean)
    .join('\n\n');

export function classifyUser(record: JsonObject, blocks: JsonObject[]): UserText {
  const text = typedText(blocks);
  if (record.isCompactSummary) return { kind: 'summary', text };
  const tagged = classifyText(text);
  if (tagged?.kind === 'notification' || tagged?.kind === 'teammate') return tagged;
  const origin = asString(asObject(record.origin).kind) ?? 'human';
  if (record.isMeta || (origin !== 'human' && !record.isSidechain)) {
    if (tagged?.kind === 'context') return tagged;
    if (tagged || !text || text.startsWith('Caveat: ')) return { kind: 'hidden' };
    const isSkill = text.startsWith('Base directory for this skill');
    return { kind: 'context', label: isSkill ? 'Skill instructions' : 'Instructions added by Claude Code' };
  }
  if (tagged) return tagged;
  if (text || blocks.some(({ type }) => type === 'image' || type === 'document'))
    return { kind: 'prompt', text };
  const other = blocks.find(({ type }) => type !== 'text');
  if (other) return { kind: 'unknown', text: asString(other.type) ?? 'untyped' };
  const isFromEditor = textsOf(blocks).some((block) => block.includes('<ide_'));
  return isFromEditor ? { kind: 'context', label: 'Editor context' } : { kind: 'hidden' };
}

/** Undefined for ordinary text, even if it starts with some other tag. */
export function classifyText(text: string): UserText | undefined {
  const starts = (...prefixes: string[]): boolean => prefixes.some((prefix) => text.startsWith(prefix));
  if (starts('<command-name>', '<command-message>')) return { kind: 'slash', text: slashCommand(text) };
  if (starts('<local-command-stdout>', '<local-command-stderr>')) return output(text, 'local-command');
  if (starts('<local-command-')) return { kind: 'hidden' };
  if (starts('<bash-input>')) return { kind: 'shell', text: outerTagText(text, 'bash-input')!.trim() };
  if (starts('<bash-stdout>', '<bash-stderr>')) return output(text, 'bash');
  if (starts('<task-notification>')) return { kind: 'notification', text };
  if (starts('[Request interrupted by user')) return { kind: 'interrupt' };
  if (starts('This session is being continued from a previous conversation'))
    return { kind: 'summary', text };
  if (starts('Stop hook feedback:', '<user-prompt-submit-hook>'))
    return { kind: 'context', label: 'Hook feedback' };
  if (starts('<teammate-message')) return { kind: 'teammate', text };
  return undefined;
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
