// Each view as a filter over turns, so that what it leaves out never reaches a format.
import { answerOf, requestOf } from '../../model/conversation.ts';
import type { Block, Step, ToolCall } from '../../model/step.ts';
import type { Entry, Turn } from '../../model/turn.ts';
import { stepsOf } from '../../model/walk.ts';
import type { Choices } from './choices.ts';

const withoutAttempts = (turn: Turn): Turn => ({
  ...turn,
  entries: turn.entries.map((entry) => (entry.type === 'step' ? { ...entry, attempts: undefined } : entry)),
});

/** A call's name, and the subagents it leads to. */
const nameOnly = ({ number, tool, status, subagents, nested }: ToolCall): ToolCall => ({
  type: 'call',
  number,
  tool,
  input: null,
  status,
  card: { kind: 'generic' },
  output: '',
  subagents,
  nested: nested?.map(nameOnly),
});

function reasoningOf(turn: Turn, { extras }: Choices): Turn {
  const answer = new Set<Block>(extras.includes('answers') ? answerOf(turn)?.blocks : []);
  const request = requestOf(turn);
  const thoughts = (step: Step): Entry[] => {
    const blocks = step.blocks.flatMap((block): Block[] => {
      if (block.type === 'call') return extras.includes('tools') ? [nameOnly(block)] : [];
      return block.type === 'reasoning' || answer.has(block) ? [block] : [];
    });
    const attempts = step.attempts
      ?.map((attempt) => ({
        ...attempt,
        usage: undefined,
        blocks: attempt.blocks.filter(({ type }) => type === 'reasoning'),
      }))
      .filter((attempt) => attempt.blocks.length > 0);
    // Usage is dropped: some steps are left out, so the sum would understate the turn's tokens.
    return blocks.length > 0 || attempts?.length ? [{ ...step, blocks, attempts, usage: undefined }] : [];
  };
  const entries = turn.entries.flatMap((entry): Entry[] => {
    if (entry.type === 'step') return thoughts(entry);
    if (entry.type === 'gap') return [entry];
    if (!extras.includes('prompts')) return [];
    if (entry.type === 'prompt') return [entry];
    return entry.type === 'command' && entry === request ? [{ ...entry, output: undefined }] : [];
  });
  return { ...turn, entries };
}

/** Built field by field, so that no id, time or count comes along. */
function conversationOf(turn: Turn): Turn {
  // A command that the agent never saw, such as /model, is no part of the conversation.
  const request = stepsOf(turn).length > 0 ? requestOf(turn) : undefined;
  const answer = answerOf(turn);
  const entries = turn.entries.flatMap((entry): Entry[] => {
    if (entry.type === 'prompt') {
      const { type, from, text, images = [], files } = entry;
      const parts = [...images.map(() => '[Image omitted]'), text];
      return [{ type, from, text: parts.filter(Boolean).join('\n\n'), files }];
    }
    if (entry.type === 'command' && entry === request)
      return [{ type: 'command', kind: entry.kind, text: entry.text }];
    if (entry !== answer?.step) return [];
    const text = answer.blocks.map((block) => block.text).join('\n\n');
    return [{ type: 'step', number: answer.step.number, blocks: [{ type: 'text', text }] }];
  });
  return { number: turn.number, end: turn.end, abandoned: turn.abandoned, entries };
}

export function viewTurns(turns: Turn[], choices: Choices): Turn[] {
  if (choices.view === 'conversation')
    return turns.map(conversationOf).filter(({ entries }) => entries.length > 0);
  const tried = choices.attempts ? turns : turns.map(withoutAttempts);
  return choices.view === 'full' ? tried : tried.map((turn) => reasoningOf(turn, choices));
}
