// The landmarks on the scrubber.
import { inlinePrefix } from '../../model/element-ids.ts';
import { turnAnchor } from '../../model/anchor.ts';
import type { Evidence, Journal } from '../../model/journal.ts';
import type { Timeline } from './timeline.ts';

export interface Mark {
  kind: 'turn' | 'item' | 'failure' | 'commit';
  time: number;
  /** A turn's request, a work item's goal or a commit's message. */
  text?: string;
}

const addressOf = ({ anchor, session }: Evidence): string => (session ? inlinePrefix(session) : '') + anchor;

/** In order of time. Without a journal there are turns and failed calls only. */
export function marksOf({ cues, starts }: Pick<Timeline, 'cues' | 'starts'>, journal?: Journal): Mark[] {
  const records = journal?.turns ?? [];
  const requests = new Map(records.map((record) => [turnAnchor(record), record.request]));
  const goals = new Map(
    journal?.items.map(({ turns, goal }) => [turnAnchor({ number: turns[0]! }), goal.text]),
  );
  const commits = new Map(
    records.flatMap((record) => record.commits).map((commit) => [addressOf(commit.evidence), commit]),
  );
  // A pipe can hide a test run's exit code, which the journal sees through.
  const failedTests = new Set(
    records
      .flatMap(({ tests }) => tests)
      .filter(({ result }) => result === 'failed')
      .map(({ evidence }) => addressOf(evidence)),
  );

  const marks: Mark[] = [];
  for (const [index, { place, turn, settles, failed }] of cues.entries()) {
    const { time } = starts[index]!;
    if (turn !== cues[index - 1]?.turn) {
      const goal = goals.get(place.turn);
      marks.push({
        kind: goal === undefined ? 'turn' : 'item',
        time,
        text: goal ?? requests.get(place.turn),
      });
    }
    if (failed || (settles && failedTests.has(place.anchor))) marks.push({ kind: 'failure', time });
    const commit = settles && commits.get(place.anchor);
    if (commit) marks.push({ kind: 'commit', time, text: commit.message ?? commit.hash });
  }
  return marks;
}
