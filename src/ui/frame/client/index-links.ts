// A bucket may serve `sessions/ID/index.html` and not `sessions/ID/`. A reader who came by the one form keeps it.

const usesIndexFiles = location.pathname.endsWith('/index.html');

/** The address of a page, in the form that this host is known to serve. */
export function pageUrl(address: string): string {
  const url = new URL(address, location.href);
  if (usesIndexFiles && url.origin === location.origin && url.pathname.endsWith('/'))
    url.pathname += 'index.html';
  return url.href;
}

/** Mends each link as the reader reaches for it, which also covers those that scripts add. */
export function followIndexFiles(): void {
  if (!usesIndexFiles) return;
  function mend({ target }: Event): void {
    const link = (target as Element).closest?.<HTMLAnchorElement>('a[href]');
    const href = link?.getAttribute('href');
    if (href && pageUrl(href) !== new URL(href, location.href).href)
      link!.setAttribute('href', pageUrl(href));
  }
  for (const type of ['pointerover', 'focusin', 'click']) addEventListener(type, mend, true);
}
