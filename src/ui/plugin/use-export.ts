// The state of the export panel, from the click that opens it.
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../model/errors.ts';
import { download } from '../share/deliver.ts';
import type { ExportRequest, Preview, Saved, SessionProps } from './protocol.ts';

/** Lets a run of changes, such as typing, cost one preview. */
const SETTLE_MS = 120;

export interface ExportState {
  request?: ExportRequest;
  /** With the request that it is of, which is an earlier one while the next is on its way. */
  preview?: Preview & { of: ExportRequest };
  /** Only of the present request. */
  saved?: Saved;
  fault?: string;
  isBusy: boolean;
  change(request: ExportRequest): void;
  save(): void;
  download(): void;
}

export function useExport({ api, session }: SessionProps): ExportState {
  const [request, setRequest] = useState<ExportRequest>();
  const [preview, setPreview] = useState<ExportState['preview']>();
  const [saved, setSaved] = useState<Saved & { of: ExportRequest }>();
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const timer = useRef(0);

  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setFault(undefined);
    setBusy(true);
    await work().catch((error: unknown) => setFault(messageOf(error)));
    setBusy(false);
  }
  const save = async (of: ExportRequest): Promise<void> => setSaved({ ...(await api.save(session, of)), of });

  async function start(): Promise<void> {
    const of = { order: await api.rememberedOrder(), unticked: [] };
    const first = await api.preview(session, of);
    setRequest(of);
    setPreview({ ...first, of });
    if (!first.hasNewMasks && !('refusal' in first.outlook)) await save(of);
  }
  useEffect(() => void attempt(start), []);

  function change(of: ExportRequest): void {
    setRequest(of);
    setFault(undefined);
    clearTimeout(timer.current);
    const own = (timer.current = window.setTimeout(() => {
      api.preview(session, of).then(
        (next) => own === timer.current && setPreview({ ...next, of }),
        (error: unknown) => setFault(messageOf(error)),
      );
    }, SETTLE_MS));
  }

  const whenFree = (work: (of: ExportRequest) => Promise<void>) => (): void =>
    void (isBusy || attempt(() => (request ? work(request) : start())));
  return {
    request,
    preview,
    saved: saved?.of === request ? saved : undefined,
    fault,
    isBusy,
    change,
    save: whenFree(save),
    download: whenFree(async (of) => download(await api.bundle(session, of))),
  };
}
