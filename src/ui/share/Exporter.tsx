import { Copy, Download } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import { contentsOf, outlookOf } from '../../analysis/export/outlook.ts';
import type { Source } from '../../analysis/export/select.ts';
import { CopyButton } from './CopyButton.tsx';
import { download } from './deliver.ts';
import { type Estimate, estimate } from './estimate.ts';
import { Options } from './Options.tsx';
import { fulfil, markdownOf, type Order } from '../../analysis/export/order.ts';
import { exportable } from './source.ts';
import { t } from './words.ts';

/** Lets a control show its change first, and a run of changes cost one estimate. */
const SETTLE_MS = 60;

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, SETTLE_MS));

export function Exporter({ source }: { source: Source }): JSX.Element {
  const [order, setOrder] = useState<Order>({ content: 'full' });
  const [outlook, setOutlook] = useState<Estimate>();
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const contents = useMemo(() => contentsOf(source.tree), [source]);

  useEffect(() => {
    let isCurrent = true;
    setFault(undefined);
    void pause().then(async () => {
      const next =
        isCurrent &&
        (await outlookOf(exportable(source, true), order).then(
          (found) => estimate(found, order),
          () => ({ refusal: t('failed') }),
        ));
      if (next && isCurrent) setOutlook(next);
    });
    return () => void (isCurrent = false);
  }, [source, order]);

  async function save({ detail: clicks }: MouseEvent): Promise<void> {
    if (isBusy || clicks > 1) return;
    setBusy(true);
    await pause();
    await fulfil(exportable(source), order).then(download, () => setFault(t('failed')));
    setBusy(false);
  }

  const refusal = outlook && 'refusal' in outlook ? outlook.refusal : undefined;
  return (
    <>
      <Options
        contents={contents}
        order={order}
        change={(changes) => setOrder((before) => ({ ...before, ...changes }))}
      />
      <div class="share-foot">
        <p role="status">
          {(fault ?? refusal) ? (
            <span class="open">{fault ?? refusal}</span>
          ) : (
            outlook &&
            'size' in outlook && (
              <>
                <span>{outlook.counts}</span> <span class="muted">{outlook.size}</span>
              </>
            )
          )}
        </p>
        {order.content !== 'review' && (
          <CopyButton
            icon={Copy}
            label={t('copyMarkdown')}
            disabled={Boolean(refusal)}
            text={() => markdownOf(exportable(source), order)}
            onFailure={() => setFault(t('copyFailed'))}
          />
        )}
        <button class="button primary" disabled={Boolean(refusal)} onClick={save}>
          <Icon icon={Download} /> {t(isBusy ? 'working' : 'download')}
        </button>
      </div>
    </>
  );
}
