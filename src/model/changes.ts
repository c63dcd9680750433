// What a call did to files, and whether it worked.
import type { FileChange, Hunk, ToolCard } from './card.ts';
import type { ToolCall } from './step.ts';

/** A whole text as one hunk of added or removed lines. */
export function wholeFileHunks(content: string, sign: '+' | '-'): Hunk[] {
  if (content === '') return [];
  const text = sign + content.replace(/\n$/, '').replaceAll('\n', `\n${sign}`);
  return [sign === '+' ? { newStart: 1, text } : { oldStart: 1, text }];
}

/** The changes a card asks for; whether they happened is the call's status. */
export function changesOf(card: ToolCard): FileChange[] {
  if (card.kind === 'edit') return card.changes;
  if (card.kind !== 'write') return [];
  const hunks = card.hunks ?? wholeFileHunks(card.content, '+');
  return [{ path: card.path, action: card.overwrote ? 'update' : 'add', hunks }];
}

export interface LineCounts {
  added: number;
  removed: number;
}

export function countLines(hunks: Hunk[]): LineCounts {
  const counts = { added: 0, removed: 0 };
  for (const { text } of hunks) {
    let start = 0;
    do {
      if (text[start] === '+') counts.added++;
      else if (text[start] === '-') counts.removed++;
      start = text.indexOf('\n', start) + 1;
    } while (start > 0);
  }
  return counts;
}

/** The tool reported an error, or its command ended badly. A refusal is not a failure. */
export function hasFailed({ status, card }: ToolCall): boolean {
  if (status === 'failed') return true;
  if (status !== 'ok' || card.kind !== 'shell' || card.followUp === 'stop') return false;
  return Boolean(card.exitCode || card.signal || card.timedOut);
}

/** A path with forward slashes, relative to the session's folder when it lies inside it. */
export function projectPath(path: string, cwd: string | undefined): string {
  const slashed = path.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
  if (!cwd) return slashed;
  const root = `${cwd.replaceAll('\\', '/').replace(/\/+$/, '')}/`;
  const start = slashed.slice(0, root.length);
  const isWindows = cwd.includes('\\') || /^[a-z]:/i.test(cwd);
  const inside = isWindows ? start.toLowerCase() === root.toLowerCase() : start === root;
  return inside ? slashed.slice(root.length) || '.' : slashed;
}

export const sumLines = (counts: LineCounts[]): LineCounts => ({
  added: counts.reduce((sum, { added }) => sum + added, 0),
  removed: counts.reduce((sum, { removed }) => sum + removed, 0),
});
