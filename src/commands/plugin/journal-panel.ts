// What the chip and the journal ask for, every second. A session is read again only after an event.
import { z } from 'zod';
import { fulfil } from '../../analysis/export/order.ts';
import { journalOf } from '../../analysis/journal/index.ts';
import type { Journal } from '../../model/journal.ts';
import { LANGUAGES } from '../../model/words/index.ts';
import { keyOf } from '../../system/files.ts';
import type { Activity, PanelApi, Update } from '../../ui/plugin/protocol.ts';
import type { Harness } from './contract.ts';
import { type LiveSession, type LiveSessions, sourceOf } from './live-sessions.ts';
import { remember } from './settings.ts';
import { LiveSummaries, summaryChoice } from './summaries.ts';

function activityOf({ outcome, items, turns }: Journal): Activity {
  const turn = turns.at(-1);
  if (turn?.end !== 'open') return {};
  const item = items.findLast((each) => each.turns.includes(turn.number));
  return {
    goal: item?.goal.text ?? turn.request,
    phase: turn.phases.at(-1),
    isWaiting: outcome === 'waiting',
  };
}

function updateOf<Value>(state: unknown, known: string, valueOf: () => Value): Update<Value> {
  // Revisions start anew with DSH, and this process with them.
  const stamp = keyOf(process.pid, state);
  return stamp === known ? { stamp } : { stamp, value: valueOf() };
}

export function journalPanel(
  sessions: LiveSessions,
  harness: Harness,
): Pick<PanelApi, 'activity' | 'journal' | 'transcript' | 'chooseSummaries'> {
  const summariesById = new Map<string, LiveSummaries>();
  /** Weak, so that only the sessions that `sessions` keeps stay in memory. */
  const followed = new Map<string, { revision: number; session?: WeakRef<LiveSession> }>();

  async function follow(id: string): Promise<{ revision: number; session?: LiveSession }> {
    const revision = await harness.revisionOf(id);
    const last = followed.get(id);
    const session = (last?.revision === revision && last.session?.deref()) || (await sessions.read(id));
    followed.set(id, { revision, session: session && new WeakRef(session) });
    return { revision, session };
  }

  return {
    async activity(id, known) {
      const { revision, session } = await follow(id);
      return updateOf([id, revision], known, () => (session ? activityOf(journalOf(session.tree)) : {}));
    },

    async journal(id, known) {
      const { revision, session } = await follow(id);
      const summaries = summariesById.get(id) ?? new LiveSummaries(harness, id);
      summariesById.set(id, summaries);
      if (session) summaries.update(session);
      const state = { ...summaryChoice(), isWorking: summaries.isWorking, fault: summaries.fault };
      return updateOf([id, revision, state, summaries.answers], known, () => ({
        journal: session && journalOf(session.tree, summaries.read(session)),
        summaries: state,
      }));
    },

    async transcript(id, language) {
      const session = await sessions.open(id);
      const settings = { ...session.workspace.settings, language: z.enum(LANGUAGES).parse(language) };
      const source = sourceOf({ ...session, workspace: { ...session.workspace, settings } });
      return (await fulfil(source, { content: 'full', format: 'html' })).files[0].content;
    },

    chooseSummaries: async ({ enabled, language = 'en' }) => remember({ summaries: { enabled, language } }),
  };
}
