// The site's journal, following a live session.
import { Play, ScrollText } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { parseAnchor } from '../../model/anchor.ts';
import { inlinePrefix } from '../../model/element-ids.ts';
import type { Evidence } from '../../model/journal.ts';
import { pageLanguage } from '../frame/client/page.ts';
import { Icon } from '../frame/Icon.tsx';
import { wordsFor } from '../journal/context.ts';
import { Attention, JournalView } from '../journal/index.ts';
import { t as share } from '../share/words.ts';
import type { SessionProps } from './protocol.ts';
import { SummarySwitch } from './SummarySwitch.tsx';
import { TranscriptDialog } from './TranscriptDialog.tsx';
import { useFollowed } from './use-followed.ts';
import { t } from './words.ts';

interface Props extends SessionProps {
  /** False where the agent's own chat cannot show that turn. */
  showInChat(turn: number): boolean;
}

/** As in the HTML export, where subagents are inline. */
const href = ({ anchor, session }: Evidence): string => `#${session ? inlinePrefix(session) : ''}${anchor}`;

/** Where a click leads: a link's target, or the first turn of the row whose number it is. */
function targetOf(clicked: Element): string | undefined {
  const number = /\d+/.exec(clicked.closest('.journal-turns')?.textContent ?? '');
  return number ? `#t${number[0]}` : (clicked.closest('a[href^="#"]')?.getAttribute('href') ?? undefined);
}

export function JournalPane({ api, session, showInChat }: Props): JSX.Element {
  const { value, fault } = useFollowed((known) => api.journal(session, known), session);
  const [transcriptAt, openTranscript] = useState<string>();

  function jump(event: MouseEvent): void {
    const hash = targetOf(event.target as Element);
    if (!hash) return;
    event.preventDefault();
    const address = parseAnchor(hash.slice(1));
    if (!address || !showInChat(address.turn)) openTranscript(hash);
  }

  const language = pageLanguage();
  const journal = value?.journal;
  return (
    <section class="live" aria-label={t('journal')}>
      {fault && (
        <p class="attention" role="alert">
          {fault}
        </p>
      )}
      {journal && (
        <>
          <div class="live-tools">
            <SummarySwitch api={api} state={value.summaries} />
            <button class="button" onClick={() => openTranscript('')}>
              <Icon icon={ScrollText} /> {t('transcript')}
            </button>
            <button class="button" onClick={() => openTranscript('#replay')}>
              <Icon icon={Play} /> {t('replay')}
            </button>
          </div>
          <div class="live-journal" onClick={jump}>
            <Attention journal={journal} language={language} href={href} />
            <JournalView journal={journal} language={language} href={href} />
          </div>
        </>
      )}
      {!journal && !fault && <p class="muted">{value ? wordsFor(language)('empty') : share('loading')}</p>}
      {transcriptAt !== undefined && (
        <TranscriptDialog
          api={api}
          session={session}
          hash={transcriptAt}
          onClose={() => openTranscript(undefined)}
        />
      )}
    </section>
  );
}
