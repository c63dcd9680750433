// The turns of the full and reasoning views, with subagents after the step that started them.
import type { Folders } from '../../file-path.ts';
import { stepAnchor } from '../../../model/anchor.ts';
import { answerOf } from '../../../model/conversation.ts';
import type { Block, Step } from '../../../model/step.ts';
import type { Topic } from '../../../model/topic.ts';
import type { Entry, Prompt, Turn } from '../../../model/turn.ts';
import { TRANSCRIPT } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import type { Selection } from '../select.ts';
import { writeCall, writeImages } from './calls.ts';
import type { Sheet } from './sheet.ts';
import { withoutTerminalCodes } from '../../../model/terminal-codes.ts';

/** Where a turn stands in a document, by lines counted from 1. */
export interface TurnLines {
  turn: number;
  first: number;
  last: number;
}

export const ENDINGS: Record<Turn['end'], string | undefined> = {
  completed: undefined,
  interrupted: 'The turn was interrupted.',
  failed: 'The turn failed.',
  limit: 'The turn ran out of tokens.',
  blocked: 'The turn was blocked.',
  open: 'The log stops inside this turn.',
};

const marked = (words: string, ...marks: (string | false | undefined)[]): string =>
  [words, ...marks.filter(Boolean)].join(' · ');

export const speakerOf = ({ from }: Prompt): string => (from === 'human' ? 'Human' : 'Delegated task');

export function writePrompt(sheet: Sheet, { text, images, files = [] }: Prompt): void {
  sheet.message(text);
  writeImages(sheet, images);
  for (const file of files) sheet.add(`[File omitted: ${sheet.code(file)}]`);
}

const nameOf = (topic: Topic | undefined): string | undefined =>
  topic && translator(TRANSCRIPT, 'en')(`topic.${topic}`);

/** `marks` say where the entry stands in the model's context. */
function writeAside(sheet: Sheet, entry: Exclude<Entry, Step | Prompt>, marks: (string | undefined)[]): void {
  switch (entry.type) {
    case 'command':
      sheet.label(
        'Command by the user',
        entry.exitCode ? `exit ${entry.exitCode}` : entry.failed && 'failed',
        ...marks,
      );
      sheet.verbatim(entry.text, entry.kind === 'shell' ? 'sh' : '');
      return sheet.verbatim(withoutTerminalCodes(entry.output ?? '').trimEnd());
    case 'context':
      sheet.label('Injected context', nameOf(entry.topic), sheet.words(entry.label), ...marks);
      return sheet.verbatim(entry.text ?? '');
    case 'report':
      sheet.label(
        'Report',
        nameOf(entry.topic),
        entry.label && sheet.words(entry.label),
        entry.subagent && `subagent ${entry.subagent}`,
        ...marks,
      );
      return sheet.message(entry.text);
    case 'compaction':
      sheet.label(
        entry.error === undefined ? 'Context compacted' : 'Compaction failed',
        entry.error && sheet.words(entry.error),
        ...marks,
      );
      return sheet.message(entry.summary);
    case 'notice':
      sheet.label('Notice', nameOf(entry.topic) ?? entry.kind, ...marks);
      return sheet.verbatim(entry.text);
    case 'gap':
      return sheet.label('Gap in the log', sheet.words(entry.cause));
  }
}

function writeStep(sheet: Sheet, step: Step, turn: Turn, answer: Block[], folders: Folders): void {
  const write = (block: Block, note?: string): void => {
    if (block.type === 'call') return writeCall(sheet, block, stepAnchor(turn, step), folders);
    if (block.type === 'image') return writeImages(sheet, [block.image]);
    if (block.type === 'reasoning') {
      sheet.label('Reasoning', note);
      sheet.verbatim(block.text, 'text');
    } else if (block.text.trim()) {
      sheet.label(answer.includes(block) ? 'Answer' : 'Assistant', note);
      sheet.message(block.text);
    }
  };
  for (const { error, retried, blocks } of step.attempts ?? []) {
    sheet.label('Failed attempt', error && sheet.words(error), retried && 'retried');
    for (const block of blocks) write(block, 'failed attempt');
  }
  for (const block of step.blocks) write(block);
}

function writeSubagent(sheet: Sheet, child: Selection, level: number): void {
  const { id, title } = child.session;
  sheet.heading(level, `Subagent ${id}: ${sheet.words(title)}`);
  writeTurns(sheet, child, level + 1);
  sheet.label(`End of subagent ${id}`);
}

/** `level` is that of the turns' headings: 2 for the session itself, and more for subagents. */
export function writeTurns(sheet: Sheet, selection: Selection, level: number = 2): TurnLines[] {
  const { session, children, origins, choices } = selection;
  const inline = choices.subagents === 'inline' ? children : [];
  const started = Map.groupBy(
    inline,
    (child) => origins.get(child.session.id)?.turn ?? session.turns.at(-1)?.number,
  );

  return session.turns.map((turn) => {
    const first = sheet.lines + 1;
    const waiting = new Set(started.get(turn.number));
    const writeSubagents = (beforeStep: number): void => {
      for (const child of waiting) {
        if ((origins.get(child.session.id)?.step ?? Number.MAX_VALUE) >= beforeStep) continue;
        waiting.delete(child);
        writeSubagent(sheet, child, level + 1);
      }
    };
    const name = level === 2 ? `Turn ${turn.number}` : `Subagent turn ${turn.number}`;
    sheet.heading(
      level,
      marked(name, turn.inherited && 'inherited', turn.abandoned && 'withdrawn by a rewind'),
    );
    const answer = answerOf(turn)?.blocks ?? [];
    for (const entry of turn.entries) {
      const marks = [entry.superseded && 'superseded', entry.inherited && 'inherited'];
      if (entry.type === 'prompt') {
        sheet.heading(level + 1, marked(speakerOf(entry), entry.delivery, ...marks));
        writePrompt(sheet, entry);
      } else if (entry.type === 'step') {
        writeSubagents(entry.number);
        const step = `Step ${entry.number} (${stepAnchor(turn, entry)})`;
        sheet.heading(level + 1, marked(step, ...marks, entry.interrupted && 'interrupted'));
        writeStep(sheet, entry, turn, answer, session);
        writeSubagents(entry.number + 1);
      } else writeAside(sheet, entry, marks);
    }
    if (turn.entries.length === 0 && choices.view === 'reasoning') sheet.add('No reasoning was recorded.');
    writeSubagents(Infinity);
    const ending = ENDINGS[turn.end];
    if (ending) sheet.label(ending, turn.error && sheet.words(turn.error));
    return { turn: turn.number, first, last: sheet.lines - 1 };
  });
}
