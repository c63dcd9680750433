// Runs before anything is drawn, so that a chosen theme never flashes. Only a classic script can hold up
// drawing in every browser, so this file must import nothing.
try {
  document.documentElement.dataset.theme = localStorage.getItem('sessionbook.theme') ?? 'system';
} catch {
  // Without storage, the system's theme applies.
}
