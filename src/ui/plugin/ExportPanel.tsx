import { Copy, Download, Save } from 'lucide';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { formats } from '../../model/words/format.ts';
import { pageLanguage } from '../frame/client/page.ts';
import { Icon } from '../frame/Icon.tsx';
import { CopyButton } from '../share/CopyButton.tsx';
import { estimate } from '../share/estimate.ts';
import { Options } from '../share/Options.tsx';
import { t as share } from '../share/words.ts';
import { MaskList } from './MaskList.tsx';
import type { SessionProps } from './protocol.ts';
import { type ExportState, useExport } from './use-export.ts';
import { t } from './words.ts';

function Copyable({ name, action, text }: { name: string; action: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="share-row">
      <input
        ref={field}
        class="field"
        readOnly
        aria-label={name}
        value={text}
        onFocus={() => field.current?.select()}
      />
      <CopyButton icon={Copy} label={action} text={() => text} onFailure={() => field.current?.focus()} />
    </div>
  );
}

function Counts({ preview: { outlook, of } }: Required<Pick<ExportState, 'preview'>>): JSX.Element {
  const said = estimate(outlook, of.order);
  if ('refusal' in said) return <span class="open">{said.refusal}</span>;
  const { number, compact } = formats(pageLanguage());
  return (
    <>
      <span>{said.counts}</span> <span class="muted">{said.size}</span>{' '}
      {'reasoningTokens' in outlook && outlook.reasoningCharacters > 0 && (
        <span class="muted">
          {t('reasoningSize', {
            characters: number(outlook.reasoningCharacters),
            tokens: compact(outlook.reasoningTokens),
          })}
        </span>
      )}
    </>
  );
}

function statusOf({ fault, isBusy, saved, preview }: ExportState): JSX.Element {
  if (fault) return <span class="bad">{fault}</span>;
  if (isBusy) return <span>{share('working')}</span>;
  if (saved) return <span class="good">{t('saved', { name: saved.path.split(/[\\/]/).at(-1)! })}</span>;
  return preview?.hasNewMasks ? <span class="open">{t('checkMasks')}</span> : <span>{t('notSaved')}</span>;
}

export function ExportPanel(props: SessionProps): JSX.Element {
  const state = useExport(props);
  const { request, preview, saved, fault, change } = state;
  if (!request || !preview) {
    return (
      <p class="share-waiting" role="status">
        {fault ?? share('loading')}
        {fault && (
          <button class="button" onClick={state.save}>
            {share('retry')}
          </button>
        )}
      </p>
    );
  }
  const isRefused = 'refusal' in preview.outlook;
  return (
    <>
      <Options
        contents={preview.contents}
        order={request.order}
        change={(changes) => change({ ...request, order: { ...request.order, ...changes } })}
      >
        <MaskList
          {...preview}
          unticked={request.unticked}
          onChange={(unticked) => change({ ...request, unticked })}
        />
      </Options>
      <div class="share-foot">
        <p class="counts">
          <Counts preview={preview} />
        </p>
        {saved && <Copyable name={t('path')} action={t('copyPath')} text={saved.path} />}
        {saved?.prompt && <Copyable name={t('prompt')} action={t('copyPrompt')} text={saved.prompt} />}
        <output>{statusOf(state)}</output>
        <button class="button" disabled={isRefused} onClick={state.download}>
          <Icon icon={Download} /> {share('download')}
        </button>
        <button class="button primary" disabled={isRefused} onClick={state.save}>
          <Icon icon={Save} /> {t('save')}
        </button>
      </div>
    </>
  );
}
