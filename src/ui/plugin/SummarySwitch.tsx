import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../../model/words/index.ts';
import type { Language } from '../../model/words/translate.ts';
import { pageLanguage } from '../frame/client/page.ts';
import { Tick } from '../share/controls.tsx';
import type { LiveJournal, PanelApi, SummaryChoice } from './protocol.ts';
import { t } from './words.ts';

export function SummarySwitch({
  api,
  state,
}: {
  api: PanelApi;
  state: LiveJournal['summaries'];
}): JSX.Element {
  // Shown at once, until the engine's next state arrives.
  const [pending, setPending] = useState<{ over: typeof state; choice?: SummaryChoice; fault?: string }>();
  const own = pending?.over === state ? pending : undefined;
  const { enabled, language = pageLanguage() } = own?.choice ?? state;
  function choose(choice: SummaryChoice): void {
    setPending({ over: state, choice });
    api
      .chooseSummaries(choice)
      .catch((error: unknown) => setPending({ over: state, fault: messageOf(error) }));
  }
  const fault = own?.fault ?? state.fault;
  return (
    <div class="summaries">
      <Tick label={t('summaries')} checked={enabled} onTick={(on) => choose({ enabled: on, language })} />
      {enabled && (
        <select
          class="field"
          aria-label={t('summaryLanguage')}
          value={language}
          onChange={({ currentTarget }) => choose({ enabled, language: currentTarget.value as Language })}
        >
          {LANGUAGES.map((each) => (
            <option value={each}>{LANGUAGE_NAMES[each]}</option>
          ))}
        </select>
      )}
      <span class={fault ? 'open' : 'muted'} role="status">
        {fault ?? (enabled ? state.isWorking && t('summarising') : t('aboutSummaries'))}
      </span>
    </div>
  );
}
