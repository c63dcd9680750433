import { type Bundle, zipOf } from '../../analysis/export/bundle.ts';

const DOWNLOAD_START_MS = 60_000;

export function download(bundle: Bundle): void {
  const content = bundle.isFolder ? zipOf(bundle) : bundle.files[0].content;
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), {
    href,
    download: bundle.name + (bundle.isFolder ? '.zip' : ''),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
