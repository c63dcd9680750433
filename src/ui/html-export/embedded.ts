// An export that the DSH plugin shows in a frame, whose name is the theme of the page around it.
import { registerShortcuts } from '../frame/client/keys.ts';
import { setPreference } from '../frame/client/preferences.ts';
import { HELP } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { language } from '../frame/client/page.ts';
import { CLOSE_MESSAGE } from './kit.ts';

export function startEmbedded(): void {
  if (location.protocol !== 'blob:' || parent === window) return;
  document.documentElement.dataset.embedded = '';
  setPreference('theme', window.name);
  // Keys that are pressed in a frame never reach the dialog that holds it.
  registerShortcuts({
    keys: ['Escape'],
    label: translator(HELP, language)('closeDialog'),
    run: () => parent.postMessage(CLOSE_MESSAGE, '*'),
  });
}
