import { X } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import { t } from '../share/words.ts';

interface Props {
  class: string;
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is drawn. Its keys stay with it: Escape must not also stop the agent. */
export function Modal({ class: kind, title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class={kind}
      aria-label={title}
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
      onMouseDown={({ target }) => target === dialog.current && close()}
    >
      <div class="share-body">
        <div class="sheet-head">
          <h2>{title}</h2>
          <button class="button quiet" aria-label={t('close')} onClick={close}>
            <Icon icon={X} />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
