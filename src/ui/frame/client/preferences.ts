// What a reader has chosen, kept in the browser. A browser may refuse storage; a choice then lasts for the page.
type Name = 'theme' | 'shortcuts';

const unsaved = new Map<Name, string>();

export function preference(name: Name): string | undefined {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`sessionbook.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setPreference(name: Name, value: string): void {
  try {
    localStorage.setItem(`sessionbook.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}
