// Keyboard shortcuts. They are ignored while the reader types or a dialog is open,
// and can be turned off in the help sheet.
import { preference, setPreference } from './preferences.ts';

export interface Shortcut {
  /** Values of `KeyboardEvent.key`. `Mod+k` is Ctrl or ⌘ with K. */
  keys: string[];
  /** For the help sheet, in the page's language. */
  label: string;
  /** Gets the key that was pressed. Absent for a key that the browser handles, which is only listed. */
  run?: (key: string) => void;
  /** While this is false, the key keeps its usual meaning. */
  when?: (event: KeyboardEvent) => boolean;
}

const registered = new Set<Shortcut>();

const TYPING = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, select, [contenteditable]';

export const shortcutsAreOn = (): boolean => preference('shortcuts') !== 'off';
export const turnShortcuts = (on: boolean): void => setPreference('shortcuts', on ? 'on' : 'off');
/** Of those with the same keys, the latest alone. */
export const listShortcuts = (): Shortcut[] => [
  ...new Map([...registered].map((shortcut) => [shortcut.keys.join(), shortcut])).values(),
];

/** Does not look inside the transcript, which can be too large to search at each key. */
const isInDialog = (): boolean =>
  [...document.body.children].some(
    (child) => !child.matches('.session') && child.matches(':modal, :has(:modal)'),
  );

function onKey(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || !shortcutsAreOn()) return;
  // Some layouts type `/` or `?` with AltGr, which browsers report as Ctrl and Alt.
  const altGraph = event.getModifierState('AltGraph');
  if ((event.altKey && !altGraph) || isInDialog()) return;
  const modified = (event.ctrlKey || event.metaKey) && !altGraph;
  if (!modified && event.target instanceof Element && event.target.matches(TYPING)) return;
  const key = modified ? `Mod+${event.key}` : event.key;
  const shortcut = listShortcuts().findLast(
    ({ keys, run, when }) => run && keys.includes(key) && (when?.(event) ?? true),
  );
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run?.(key);
}

/** Of two shortcuts for one key, the later wins. Returns a function that takes these away again. */
export function registerShortcuts(...shortcuts: Shortcut[]): () => void {
  document.addEventListener('keydown', onKey);
  for (const shortcut of shortcuts) registered.add(shortcut);
  return () => shortcuts.forEach((shortcut) => registered.delete(shortcut));
}
