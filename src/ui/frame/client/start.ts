// The bar's controls, on the site and in a single-file export.
import { registerShortcuts } from './keys.ts';
import { preference, setPreference } from './preferences.ts';

function startTheme(select: HTMLSelectElement): void {
  const show = (): void => {
    select.value = preference('theme') ?? 'system';
    select.value ||= 'system';
    document.documentElement.dataset.theme = select.value;
  };
  select.addEventListener('change', () => {
    setPreference('theme', select.value);
    show();
  });
  // Another tab chose a theme, or this page came back from the browser's history.
  addEventListener('storage', show);
  addEventListener('pageshow', show);
  show();
}

/** Gives a control of the bar its keys, if the page has that control. */
function bindKeys(action: string, keys: string[]): HTMLElement | undefined {
  const control = document.querySelector<HTMLElement>(`.bar [data-action="${action}"]`);
  if (!control) return undefined;
  registerShortcuts({ keys, label: control.title, run: () => control.click() });
  return control;
}

export function startFrame(): void {
  const select = document.querySelector<HTMLSelectElement>('.theme select');
  if (select) startTheme(select);
  bindKeys('search', ['/', 'Mod+k']);
  bindKeys('help', ['?'])?.addEventListener('click', async () => (await import('./help.tsx')).openHelp());
}
