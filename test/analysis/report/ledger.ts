// Sessions with a clock and a bill: each step takes a minute and costs ten cents.
import { digestOf } from '../../../src/analysis/digest/digest.ts';
import { journalOf } from '../../../src/analysis/journal/index.ts';
import { ledgerOf } from '../../../src/analysis/report/ledger.ts';
import { prompt, session, step, text, tree, turn } from '../../builders.ts';

let made = 0;

/** Each of `turns` is a request followed by its calls. */
export function worked(start: string, turns: any[][], more = {}) {
  let at = Date.parse(start);
  const billed = (block) => {
    const usage = { input: 900, output: 100, cacheRead: 0, cacheWrite: 0, costUsd: 0.1 };
    const times = { startedAt: at, endedAt: (at += 60_000) };
    return step([{ ...block, ...times }], { model: 'small', at: times.startedAt, usage });
  };
  const timed = turns.map(([request, ...calls]) => {
    const startedAt = at;
    return turn([prompt(request), ...[...calls, text('Done.')].map(billed)], { startedAt, endedAt: at });
  });
  return tree(session(timed, { id: `session-${++made}`, startedAt: Date.parse(start), ...more }));
}

export const ledger = (...trees) =>
  ledgerOf(trees.map((each) => ({ ...digestOf(each, journalOf(each), true), key: '' })));
