import { LockKeyhole } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Translate } from '../../../model/words/translate.ts';
import { Icon } from '../../../ui/frame/Icon.tsx';
import { enterWithPassphrase, reasonOf, type Word } from './enter.ts';

/** No passphrase would help with these. */
const FINAL: Word[] = ['insecure', 'unsupported', 'damaged'];

export function Door({ t, reason: first }: { t: Translate<Word>; reason?: Word }): JSX.Element {
  const [reason, setReason] = useState(first);
  const [isBusy, setBusy] = useState(false);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    const form = event.target as HTMLFormElement;
    const field = form.elements.namedItem('passphrase') as HTMLInputElement;
    setReason(undefined);
    setBusy(true);
    await enterWithPassphrase(field.value, new FormData(form).has('remember')).catch((error: unknown) => {
      setReason(reasonOf(error));
      setBusy(false);
      field.select();
    });
  }

  const isFinal = reason !== undefined && FINAL.includes(reason);
  return (
    <main class="door">
      <Icon icon={LockKeyhole} />
      <h1>{t(isFinal ? 'cannotOpen' : 'title')}</h1>
      {!isFinal && (
        <form onSubmit={submit}>
          <label for="passphrase">{t('passphrase')}</label>
          <input
            id="passphrase"
            class="field"
            name="passphrase"
            type="password"
            autocomplete="current-password"
            aria-describedby="reason"
            aria-invalid={reason === 'wrong'}
            required
          />
          <label class="door-remember">
            <input type="checkbox" name="remember" /> {t('remember')}
          </label>
          <button class="button primary">{t(isBusy ? 'unlocking' : 'unlock')}</button>
        </form>
      )}
      <p id="reason" class={isFinal ? 'muted' : 'bad'} role="alert">
        {reason && t(reason)}
      </p>
    </main>
  );
}
