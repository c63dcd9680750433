import { render } from 'preact';
import { Finder } from './Finder.tsx';
import { DIALOG_PARAMETER } from './listen.ts';
import { writeQuery } from './place.ts';
import { t } from './words.ts';

export function openDialog(typed: string): void {
  if (document.querySelector('.search-dialog')) return;
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.className = 'search-dialog';
  dialog.setAttribute('aria-label', t('title'));
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  // A search field would take the first Escape to clear itself.
  dialog.addEventListener(
    'keydown',
    (event) => event.key === 'Escape' && !event.isComposing && dialog.close(),
  );
  dialog.addEventListener('close', () => {
    render(null, dialog);
    dialog.remove();
    writeQuery(DIALOG_PARAMETER, '');
  });
  render(<Finder parameter={DIALOG_PARAMETER} typed={typed} onClose={() => dialog.close()} />, dialog);
  dialog.showModal();
}
