// Parts of a session's data: by byte range where the file is large, and from the whole file otherwise.
import type { ExportDocument } from '../../../analysis/export/schema.ts';
import type { Journal } from '../../../model/journal.ts';
import type { Turn } from '../../../model/turn.ts';
import type { TurnBatch, PagePlan, ByteRange } from '../plan.ts';
import { dataUrl, fetchSessionData, isRequested, type SessionData } from './data.ts';
import { sayChanged } from './dom.ts';
import { isSmall } from './slots.ts';

const ranges = new Map<string, Promise<string>>();
/** The pairs of page and data that were found not to match. */
const mismatches = new Set<string>();

async function requestRange({ session, size }: PagePlan, { start, end }: ByteRange): Promise<string> {
  const range = `${start}-${end - 1}`;
  const response = await fetch(dataUrl(session.id), {
    cache: 'no-store',
    headers: { range: `bytes=${range}` },
  });
  if (response.headers.get('content-range') === `bytes ${range}/${size}`) return response.text();
  await response.body?.cancel();
  throw new Error('The host ignores ranges, or the file has changed.');
}

function fetchRange(plan: PagePlan, span: ByteRange): Promise<string> {
  const key = `${plan.session.id} ${plan.size} ${span.start}`;
  if (!ranges.has(key)) ranges.set(key, requestRange(plan, span));
  return ranges.get(key)!;
}

/** Data that is newer than the page brings the page up to date. */
export async function fetchWhole({ session, size }: PagePlan): Promise<SessionData> {
  const data = await fetchSessionData(session.id);
  const pair = `${size} ${data.size}`;
  if (data.size !== size && !mismatches.has(pair)) {
    mismatches.add(pair);
    sayChanged();
  }
  return data;
}

async function fetchPart<Part>(
  plan: PagePlan,
  span: ByteRange,
  parse: (text: string) => Part,
  pick: (whole: SessionData) => Part,
): Promise<Part> {
  const fromWhole = (): Promise<Part> => fetchWhole(plan).then(pick);
  if (isSmall(plan) || isRequested(plan.session.id)) return fromWhole();
  return fetchRange(plan, span).then(parse).catch(fromWhole);
}

export const fetchTurns = (plan: PagePlan, batch: TurnBatch): Promise<Turn[]> =>
  fetchPart(
    plan,
    batch,
    (text) => JSON.parse(`[${text}]`) as Turn[],
    ({ session }) => session.turns.filter(({ number }) => batch.from <= number && number <= batch.to),
  );

/** It comes before the turns, which end the file. */
export const fetchJournal = (plan: PagePlan): Promise<Journal | undefined> =>
  fetchPart(
    plan,
    { start: 0, end: plan.batches[0]!.start },
    (text) => (JSON.parse(`${text}]}`) as ExportDocument).session.journal,
    ({ journal }) => journal,
  );
