// Added to pages by `serve --watch` only. Polls, because open connections would use up a browser's six.
const POLL_MS = 250;

const script = document.querySelector<HTMLScriptElement>('script[data-live]');
let shown = script?.dataset.live;

async function check(): Promise<void> {
  if (document.hidden || !script?.dataset.poll) return;
  const current = await (await fetch(script.dataset.poll, { cache: 'no-store' })).text();
  const isBusy = document.querySelector('dialog[open]') ?? document.activeElement?.closest('input, select');
  if (current === shown || isBusy) return;
  shown = current;
  // A page that can update itself in place cancels the event.
  if (document.dispatchEvent(new Event('sessionbook:changed', { cancelable: true }))) location.reload();
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  // The server may be restarting.
  await check().catch(() => {});
}

export {};
