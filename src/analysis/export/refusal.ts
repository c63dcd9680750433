// Choices that would give an export with nothing in it.
import { UserError } from '../../model/errors.ts';
import { stepsOf } from '../../model/walk.ts';
import { type Selection, selections } from './select.ts';

const MESSAGES = {
  noTurns:
    'None of the chosen turns is still in the model’s context. Choose other turns, or the scope `all`.',
  noConversation: 'The chosen turns hold no prompt and no answer. Choose other turns, or the view `full`.',
  noReasoning:
    'This session recorded no reasoning: its model gave none in clear, or the settings leave it out. Choose the view `full` or `conversation`.',
  noReasoningHere:
    'The chosen turns recorded no reasoning. Choose other turns, the scope `all`, or the view `full`.',
};

export class EmptyExport extends UserError {
  readonly reason: keyof typeof MESSAGES;

  constructor(reason: keyof typeof MESSAGES) {
    super(MESSAGES[reason]);
    this.reason = reason;
  }
}

export const hasReasoning = (selection: Selection): boolean =>
  selections(selection)
    .flatMap(({ session }) => session.turns.flatMap(stepsOf))
    .flatMap((step) => [step, ...(step.attempts ?? [])])
    .some(({ blocks }) => blocks.some(({ type }) => type === 'reasoning'));

export function refuseEmpty(selection: Selection): void {
  const { session, choices, whole } = selection;
  if (session.turns.length === 0)
    throw new EmptyExport(choices.view === 'conversation' ? 'noConversation' : 'noTurns');
  if (choices.view === 'reasoning' && !hasReasoning(selection))
    throw new EmptyExport(whole ? 'noReasoning' : 'noReasoningHere');
}
