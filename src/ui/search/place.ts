// Where the reader is: the query in the address, and the hit that has the focus.

interface SavedPosition {
  query: string;
  results: number;
  href: string;
}

/** What the arrow keys move through. */
export const stopsIn = (body: HTMLElement | null): HTMLElement[] => [
  ...(body?.querySelectorAll<HTMLElement>('[data-stop]') ?? []),
];

export function writeQuery(parameter: string, query: string): void {
  const url = new URL(location.href);
  if (query) url.searchParams.set(parameter, query);
  else url.searchParams.delete(parameter);
  if (url.href !== location.href) history.replaceState(history.state, '', url);
}

/** So that Back returns to the hit that was opened, however far down it was. */
export function rememberPlace(query: string, results: number, clicked: EventTarget | null): void {
  const href = (clicked as Element).closest('a')?.href;
  if (href)
    history.replaceState({ ...history.state, search: { query, results, href } satisfies SavedPosition }, '');
}

/** The hit itself or, where it is folded away again, the first of its session. */
export function stopAt(stops: HTMLElement[], { href }: SavedPosition): HTMLElement | undefined {
  const startingWith = (start: string): HTMLElement | undefined =>
    stops.find((stop) => stop.getAttribute('href')?.startsWith(start));
  return startingWith(href) ?? startingWith(href.replace(/[?#].*/, '')) ?? stops[0];
}

export function rememberedPlace(query: string): SavedPosition | undefined {
  const place = (history.state as { search?: SavedPosition } | null)?.search;
  return place?.query === query ? place : undefined;
}

/** Arrows move the real focus, and typing goes on in the field from wherever that is. */
export function moveFocus(event: KeyboardEvent, field: HTMLElement | null, stops: HTMLElement[]): void {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === 'Backspace' || /^[^ ]$/u.test(event.key)) {
    // The page's own shortcuts are ignored here.
    event.stopPropagation();
    if (event.key === '/' && event.target !== field) event.preventDefault();
    return field?.focus();
  }
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const lying =
    (side: number) =>
    (stop: HTMLElement): number =>
      (event.target as Node).compareDocumentPosition(stop) & side;
  const next =
    event.key === 'ArrowDown'
      ? stops.find(lying(Node.DOCUMENT_POSITION_FOLLOWING))
      : (stops.findLast(lying(Node.DOCUMENT_POSITION_PRECEDING)) ?? field);
  next?.focus();
}
