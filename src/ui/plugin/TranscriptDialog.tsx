// The HTML export, over the agent's page. The sandbox keeps it from that page and its connection.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import { pageLanguage } from '../frame/client/page.ts';
import { CLOSE_MESSAGE } from '../html-export/kit.ts';
import { t as share } from '../share/words.ts';
import { Modal } from './Modal.tsx';
import type { SessionProps } from './protocol.ts';
import { t } from './words.ts';

interface Props extends SessionProps {
  /** Where it opens: `#t3`, `#replay`, or empty. */
  hash: string;
  onClose(): void;
}

export function TranscriptDialog({ api, session, hash, onClose }: Props): JSX.Element {
  const [url, setUrl] = useState<string>();
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    const made = api
      .transcript(session, pageLanguage())
      .then((html) => URL.createObjectURL(new Blob([html], { type: 'text/html' })));
    made.then(setUrl, (error: unknown) => setFault(messageOf(error)));
    return () => void made.then(URL.revokeObjectURL, () => {});
  }, []);
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    const listen = ({ source, data }: MessageEvent): void => {
      if (data === CLOSE_MESSAGE && source === frame.current?.contentWindow)
        frame.current.closest('dialog')?.close();
    };
    addEventListener('message', listen);
    return () => removeEventListener('message', listen);
  }, []);
  return (
    <Modal class="viewer" title={t('transcript')} onClose={onClose}>
      {url ? (
        <iframe
          ref={frame}
          name={getComputedStyle(document.documentElement).colorScheme}
          title={t('transcript')}
          sandbox="allow-scripts"
          src={url + hash}
          onLoad={({ currentTarget }) => currentTarget.focus()}
        />
      ) : (
        <p class="share-waiting" role="status">
          {fault ?? share('loading')}
        </p>
      )}
    </Modal>
  );
}
