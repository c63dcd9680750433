import { BookUp } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import { ExportPanel } from './ExportPanel.tsx';
import { Modal } from './Modal.tsx';
import type { SessionProps } from './protocol.ts';
import { t } from './words.ts';

export function ExportButton(props: SessionProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="pill" aria-haspopup="dialog" title={t('exportTitle')} onClick={() => setOpen(true)}>
        <Icon icon={BookUp} /> {t('export')}
      </button>
      {isOpen && (
        <Modal class="share" title={t('exportTitle')} onClose={() => setOpen(false)}>
          <ExportPanel {...props} />
        </Modal>
      )}
    </>
  );
}
