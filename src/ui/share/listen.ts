// All that a page loads of Share until it is used.
export function listenForShare(): void {
  document.addEventListener('click', async (event) => {
    if (!(event.target instanceof Element && event.target.closest('[data-action="share"]'))) return;
    event.preventDefault();
    (await import('./share.tsx')).openShare();
  });
}
