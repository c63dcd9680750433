import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  type IconNode,
  MessageCircleQuestionMark,
} from 'lucide';
import type { JSX } from 'preact';
import type { Language } from '../../model/words/translate.ts';
import type { Outcome } from '../../model/journal.ts';
import { Icon } from '../frame/Icon.tsx';
import { wordsFor } from './context.ts';

export const OUTCOME_ICONS: Record<Outcome, IconNode> = {
  finished: CircleCheck,
  failed: CircleX,
  interrupted: CirclePause,
  running: CircleDashed,
  waiting: MessageCircleQuestionMark,
};

export function OutcomeBadge({ outcome, language }: { outcome: Outcome; language: Language }): JSX.Element {
  return (
    <span class="outcome" data-outcome={outcome}>
      <Icon icon={OUTCOME_ICONS[outcome]} />
      {wordsFor(language)(`outcome.${outcome}`)}
    </span>
  );
}
