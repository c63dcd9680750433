// In the bar of an encrypted site. src/site/encryption/browser/unlocked.ts brings it to life.
import { LockKeyhole } from 'lucide';
import type { JSX } from 'preact';
import { UNLOCK } from '../../model/words/index.ts';
import { type Language, translator } from '../../model/words/translate.ts';
import { Icon } from './Icon.tsx';

export function AccessMenu({ language }: { language: Language }): JSX.Element {
  const t = translator(UNLOCK, language);
  return (
    <>
      <button
        type="button"
        class="button quiet"
        popovertarget="access"
        title={t('menu')}
        aria-label={t('menu')}
      >
        <Icon icon={LockKeyhole} />
      </button>
      <div id="access" class="access" popover="auto">
        <button type="button" class="button" data-action="invite" aria-live="polite">
          {t('invite')}
        </button>
        <p class="muted">{t('inviteHint')}</p>
        <label>
          <input type="checkbox" /> {t('remember')}
        </label>
        <button type="button" class="button" data-action="sign-out">
          {t('signOut')}
        </button>
      </div>
    </>
  );
}
