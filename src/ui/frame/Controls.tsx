// Controls that `startFrame` in src/ui/frame/client/start.ts brings to life. They go inside an element of class `bar`.
import { Keyboard, Monitor, Moon, Sun } from 'lucide';
import type { JSX } from 'preact';
import { FRAME } from '../../model/words/index.ts';
import { type Language, translator } from '../../model/words/translate.ts';
import { Icon } from './Icon.tsx';

export function ThemeControl({ language }: { language: Language }): JSX.Element {
  const t = translator(FRAME, language);
  return (
    <span class="theme button quiet needs-script" title={t('theme')}>
      <Icon icon={Monitor} />
      <Icon icon={Sun} />
      <Icon icon={Moon} />
      <select aria-label={t('theme')}>
        {(['system', 'light', 'dark'] as const).map((theme) => (
          <option value={theme}>{t(theme)}</option>
        ))}
      </select>
    </span>
  );
}

export function HelpControl({ language }: { language: Language }): JSX.Element {
  const label = translator(FRAME, language)('help');
  return (
    <button
      type="button"
      class="button quiet needs-script"
      data-action="help"
      title={label}
      aria-label={label}
    >
      <Icon icon={Keyboard} />
    </button>
  );
}
