// Beside the session's title: what the agent is doing, or that it waits for the user.
import { NotebookText, TriangleAlert } from 'lucide';
import type { JSX } from 'preact';
import { pageLanguage } from '../frame/client/page.ts';
import { Icon } from '../frame/Icon.tsx';
import { wordsFor } from '../journal/context.ts';
import { phaseName } from '../journal/facts.tsx';
import { words } from '../transcript/text.tsx';
import type { SessionProps } from './protocol.ts';
import { useFollowed } from './use-followed.ts';
import { t } from './words.ts';

interface Props extends SessionProps {
  /** By the agent itself: a log cannot tell a running turn from one that was killed. */
  isRunning: boolean;
  openJournal(): void;
}

export function Chip({ api, session, isRunning, openJournal }: Props): JSX.Element {
  const { value, fault } = useFollowed(
    async (known) => (isRunning ? api.activity(session, known) : { stamp: 'idle', value: undefined }),
    isRunning,
  );
  const journalWords = wordsFor(pageLanguage());
  const isWorking = isRunning && !value?.isWaiting;
  return (
    <button
      class="chip"
      data-working={isWorking || undefined}
      title={fault ?? t('openJournal')}
      onClick={openJournal}
    >
      <Icon icon={fault ? TriangleAlert : NotebookText} />
      <span class="visually-hidden">{t('journal')}: </span>
      {isWorking && value?.goal && <span class="chip-goal">{words(value.goal)}</span>}{' '}
      <b>
        {isWorking && value?.phase
          ? phaseName(journalWords, value.phase)
          : journalWords(isWorking ? 'outcome.running' : 'outcome.waiting')}
      </b>
    </button>
  );
}
