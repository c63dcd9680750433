// The Share panel. It is kept once opened, so that its choices last as long as the page.
import { Link, X } from 'lucide';
import { type JSX, render } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import type { Source } from '../../analysis/export/select.ts';
import css from './share.css?raw' with { type: 'text' };
import { CopyButton } from './CopyButton.tsx';
import { Exporter } from './Exporter.tsx';
import { fetchSource } from './source.ts';
import { t } from './words.ts';

const styles = new CSSStyleSheet();
styles.replaceSync(css);
document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];

const dialog = document.createElement('dialog');
dialog.className = 'share';
dialog.setAttribute('aria-labelledby', 'share-title');
// Not on click: a drag that selects text may end on the backdrop.
dialog.addEventListener('mousedown', (event) => event.target === dialog && dialog.close());

let loaded: Source | 'loading' | 'loadFailed' = 'loading';

function Panel(): JSX.Element {
  const link = useRef<HTMLInputElement>(null);
  return (
    <div class="share-body">
      <div class="sheet-head">
        <h2 id="share-title">{t('title')}</h2>
        <button class="button quiet" aria-label={t('close')} onClick={() => dialog.close()}>
          <Icon icon={X} />
        </button>
      </div>
      <div class="share-row">
        <input
          ref={link}
          class="field"
          readOnly
          aria-label={t('link')}
          value={location.href}
          onFocus={() => link.current?.select()}
        />
        <CopyButton
          icon={Link}
          label={t('copyLink')}
          text={() => location.href}
          onFailure={() => link.current?.focus()}
        />
      </div>
      {typeof loaded === 'string' ? (
        <p class="share-waiting" role="status">
          {t(loaded)}
          {loaded === 'loadFailed' && (
            <button class="button" onClick={load}>
              {t('retry')}
            </button>
          )}
        </p>
      ) : (
        <Exporter source={loaded} />
      )}
    </div>
  );
}

async function load(): Promise<void> {
  if (loaded === 'loadFailed') loaded = 'loading';
  render(<Panel />, dialog);
  loaded = await fetchSource().catch(() => 'loadFailed' as const);
  render(<Panel />, dialog);
}

export function openShare(): void {
  if (dialog.open) return;
  void load();
  document.body.appendChild(dialog).showModal();
}
