import { type Look, LOOK_PATH } from '../html-export/kit.ts';
import { writeHtml } from '../html-export/write.tsx';
import type { Selection } from '../../analysis/export/select.ts';
import { siteUrl } from '../frame/client/page.ts';

async function read(path: string): Promise<Uint8Array | undefined> {
  // Images are named by their content. The rest may have changed since it was cached.
  const response = await fetch(siteUrl(path), {
    cache: path.startsWith('media/') ? 'force-cache' : 'no-cache',
  });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`Could not load ${path} (status ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function writeHtmlInBrowser(selection: Selection, draft: boolean): Promise<string> {
  const look = JSON.parse(new TextDecoder().decode(await read(LOOK_PATH))) as Look;
  return writeHtml(selection, { look, read, draft });
}
