// What an address of the site means to the service worker.
import { BORROWED_PAGES, COMMON_PAGES, PAGE_PARAMETER } from '../layout.ts';

const OWN_FOLDERS = [...COMMON_PAGES, 'assets/', 'media/', 'pagefind/', 'sessions/', 'theme/'].filter(
  Boolean,
);

/** Another site can lie below this one, as project sites do on GitHub Pages. */
export const mayBeForeign = (path: string): boolean =>
  path.includes('/') && !OWN_FOLDERS.some((folder) => path.startsWith(folder));

/** The plain site's file for `url`, whose `path` is from the site root. */
export function fileAt(path: string, url: URL): string {
  const borrowed = BORROWED_PAGES.find((page) => path.startsWith(page));
  if (borrowed) return `${borrowed.replace(/-\/$/, '')}${url.searchParams.get(PAGE_PARAMETER)}/index.html`;
  return decodeURIComponent(path).replace(/(?<=^|\/)$/, 'index.html');
}

/** The address at which a page is shown, if that is not `url`. */
export function addressFor(path: string, url: URL): URL | undefined {
  const address = new URL(url);
  const [, folder, name, file] = /^([^/]+)\/([^/]+)\/(index\.html)?$/.exec(path) ?? [];
  if (name && name !== '-' && BORROWED_PAGES.includes(`${folder}/-/`)) {
    address.pathname = new URL(`../-/${file ?? ''}`, url).pathname;
    address.searchParams.set(PAGE_PARAMETER, decodeURIComponent(name));
  } else if (/(^|\/)[^./]+$/.test(path)) {
    address.pathname += '/';
  }
  return address.href === url.href ? undefined : address;
}
