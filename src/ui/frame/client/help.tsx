// The help sheet: the shortcuts that this page has registered.
import { X } from 'lucide';
import { type JSX, render } from 'preact';
import { Icon } from '../Icon.tsx';
import { HELP } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import { listShortcuts, shortcutsAreOn, turnShortcuts } from './keys.ts';
import { language } from './page.ts';

const t = translator(HELP, language);

const KEY_NAMES: Record<string, string> = {
  ' ': t('space'),
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};
const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const keyName = (key: string): string =>
  key.startsWith('Mod+') ? `${MODIFIER} ${key.slice(4).toUpperCase()}` : (KEY_NAMES[key] ?? key);

function Help(): JSX.Element {
  const all = [...listShortcuts(), { keys: ['Escape'], label: t('closeDialog') }];
  const distinct = new Map(all.map((shortcut) => [shortcut.keys.join(), shortcut]));
  return (
    <form method="dialog">
      <div class="sheet-head">
        <h2 id="help-title">{t('title')}</h2>
        <button class="button quiet" aria-label={t('close')}>
          <Icon icon={X} />
        </button>
      </div>
      <dl>
        {[...distinct.values()].map(({ keys, label }) => (
          <div>
            <dt>{label}</dt>
            <dd>
              {keys.map((key) => (
                <kbd>{keyName(key)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <label>
        <input
          type="checkbox"
          checked={shortcutsAreOn()}
          onChange={(event) => turnShortcuts(event.currentTarget.checked)}
        />
        {t('useShortcuts')}
      </label>
    </form>
  );
}

export function openHelp(): void {
  if (document.querySelector('dialog.help')) return;
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.className = 'help';
  dialog.setAttribute('aria-labelledby', 'help-title');
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  render(<Help />, dialog);
  dialog.showModal();
}
