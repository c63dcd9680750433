// What the plugin's components ask of its engine. Everything is JSON, and already redacted.
import type { Bundle } from '../../analysis/export/bundle.ts';
import type { Order } from '../../analysis/export/order.ts';
import type { Contents, Outlook } from '../../analysis/export/outlook.ts';
import type { Journal, PhaseFact } from '../../model/journal.ts';
import type { Language } from '../../model/words/translate.ts';

/** One value that an export masks, wherever it stands. */
export interface MaskedValue {
  /** Tells nothing of the value. */
  id: string;
  kind: string;
  /** The redacted line of its first place. */
  context: string;
  anchor: string;
  count: number;
}

export interface ExportRequest {
  order: Order;
  /** The ids of the values to leave in clear. */
  unticked: string[];
}

export interface Preview {
  contents: Contents;
  outlook: Outlook;
  masked: MaskedValue[];
  /** Some of `masked` were in no export that the user has saved, so one click does not write this one. */
  hasNewMasks: boolean;
}

export interface Saved {
  path: string;
  /** For a review pack: what to tell an agent. */
  prompt?: string;
}

export interface SummaryChoice {
  enabled: boolean;
  /** Absent until the user has chosen. */
  language?: Language;
}

/** What a running turn is doing. Empty until the log has that turn. */
export interface Activity {
  goal?: string;
  /** For an answer or an approval. */
  isWaiting?: boolean;
  phase?: Pick<PhaseFact, 'phase' | 'repeat'>;
}

export interface LiveJournal {
  /** Absent before the first turn. */
  journal?: Journal;
  summaries: SummaryChoice & { isWorking: boolean; fault?: string };
}

/** `value` is absent while `stamp` is the one that the caller knows. */
export interface Update<Value> {
  stamp: string;
  value?: Value;
}

export interface PanelApi {
  rememberedOrder(): Promise<Order>;
  preview(session: string, request: ExportRequest): Promise<Preview>;
  save(session: string, request: ExportRequest): Promise<Saved>;
  bundle(session: string, request: ExportRequest): Promise<Bundle>;
  activity(session: string, known: string): Promise<Update<Activity>>;
  journal(session: string, known: string): Promise<Update<LiveJournal>>;
  /** The HTML export. */
  transcript(session: string, language: Language): Promise<string>;
  chooseSummaries(choice: SummaryChoice): Promise<void>;
}

export interface SessionProps {
  api: PanelApi;
  /** The agent's own id for it. */
  session: string;
}

/** The channel of DSH's guarded RPC. */
export const CHANNEL = '/sessionbook';

export type PanelReply = { result: unknown } | { fault: string };
