// Added to pages by `serve --watch` only. Polls, because open connections would use up a browser's six.
const POLL_MS = 250;

const script = document.querySelector<HTMLScriptElement>('script[data-live]');
let shown = script?.dataset.live;
let mustReload = false;

/** A reload would close the dialog, or take the field from under the reader's fingers. */
const isBusy = (): boolean =>
  document.querySelector('dialog[open]') !== null ||
  Boolean(document.activeElement?.matches('input:is([type=text], [type=search], :not([type]))'));

async function check(): Promise<void> {
  if (document.hidden || !script?.dataset.poll) return;
  const response = await fetch(script.dataset.poll, { cache: 'no-store' });
  const current = response.ok ? await response.text() : 'gone';
  // A page that can update itself in place cancels the event.
  if (current !== shown)
    mustReload = document.dispatchEvent(new Event('sessionbook:changed', { cancelable: true }));
  shown = current;
  if (mustReload && !isBusy()) location.reload();
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  // The server may be restarting.
  await check().catch(() => {});
}

export {};
