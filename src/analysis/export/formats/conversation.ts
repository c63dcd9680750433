// The clean transcript: what people wrote, and each turn's final answer.
import { answerOf } from '../../../model/conversation.ts';
import type { Selection } from '../select.ts';
import type { Sheet } from './sheet.ts';
import { ENDINGS, speakerOf, type TurnLines, writePrompt } from './turns.ts';

/** `numbered` is for a reader who will ask for turns by number. */
export function writeConversation(
  sheet: Sheet,
  { session }: Selection,
  numbered: boolean = false,
): TurnLines[] {
  return session.turns.map((turn) => {
    const first = sheet.lines + 1;
    if (numbered) sheet.heading(2, `Turn ${turn.number}`);
    const section = (speaker: string): void =>
      sheet.heading(numbered ? 3 : 2, turn.abandoned ? `${speaker} · withdrawn` : speaker);
    for (const entry of turn.entries) {
      if (entry.type === 'prompt') {
        section(speakerOf(entry));
        writePrompt(sheet, entry);
      } else if (entry.type === 'command') {
        section('Human');
        sheet.message(entry.kind === 'shell' ? `!${entry.text}` : entry.text);
      } else if (entry.type === 'step') {
        section('Assistant');
        for (const block of entry.blocks) if (block.type === 'text') sheet.message(block.text);
      }
    }
    if (!answerOf(turn)) {
      section('Assistant');
      sheet.add('[Response incomplete: this turn has no final answer.]');
    } else if (turn.end !== 'completed' && turn.end !== 'open') {
      sheet.add(`[Response incomplete. ${ENDINGS[turn.end]}]`);
    }
    return { turn: turn.number, first, last: sheet.lines - 1 };
  });
}
