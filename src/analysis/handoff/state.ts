// What the work left behind: commits, files and the results of checks.
import type { Evidence, FileFact, Journal, TestFact } from '../../model/journal.ts';
import { code, type Inline, joined } from '../export/compose.ts';
import { type Act, runsOf } from '../journal/acts.ts';
import { keyLinesOf } from '../journal/failure.ts';
import { type Clip, type Point, snippet } from './point.ts';

export function history({ turns }: Journal): Point[] {
  const point = (evidence: Evidence, weight: number, line: (clip: Clip) => Inline[]): Point => ({
    evidence,
    weight,
    line: (clip) => joined(' ', line(clip)),
  });
  return turns.flatMap(({ commits, deliveries, pullRequests }) => [
    ...commits.map(({ hash = '', message = '', branch, merge, evidence }) =>
      point(evidence, 0, (clip) => [
        merge ? 'Merge commit' : 'Commit',
        code(hash),
        branch && ['on ', code(branch)],
        message && `“${clip(message)}”`,
      ]),
    ),
    ...deliveries.map(({ kind, target = '', evidence }) =>
      point(evidence, 0, () => [kind === 'push' ? 'Pushed' : 'Merged', code(target)]),
    ),
    ...pullRequests.map(({ url = '', title, evidence }) =>
      point(evidence, 1, (clip) => ['Pull request', code(url), title && `“${clip(title)}”`]),
    ),
  ]);
}

const ACTIONS: Record<FileFact['action'], string | false> = { add: 'new', update: false, delete: 'deleted' };

export function changedFiles({ files }: Journal, acts: Act[]): Point[] {
  const lastCommit = acts.findLastIndex(({ commits }) => commits.length > 0);
  const since = lastCommit < 0 ? [] : acts.slice(lastCommit + 1);
  const editedSince = new Set(since.flatMap(({ edits }) => edits.map(({ path }) => path)));
  return files.map(({ path, action, added, removed, inferred, evidence }) => ({
    line: () => [
      code(path),
      ' ',
      joined(', ', [
        ACTIONS[action],
        inferred ? 'inferred from a shell command' : added + removed > 0 && `+${added} −${removed}`,
        editedSince.has(path) && 'edited after the last commit',
      ]),
    ],
    evidence,
    weight: editedSince.has(path) ? Number.MAX_SAFE_INTEGER : added + removed,
  }));
}

/** Why a command failed, in its own words. */
export const causeOf = ({ call, job }: Act, clip: Clip): Inline =>
  snippet(keyLinesOf(job?.whole ?? call, 2).join(' | '), clip);

function resultOf({ result, passed, failed }: TestFact): string {
  if (result === 'unknown') return 'result unknown';
  const count = result === 'passed' ? passed : failed;
  return count ? `${count} ${result}` : result;
}

/** Each failure that stands, and the runs since the last edit. A runner with no such run gets its last that did not fail. */
export function checks(acts: Act[]): Point[] {
  const lastEdit = acts.findLastIndex(({ edits }) => edits.some(({ scratch }) => !scratch));
  const runs = acts
    .flatMap((act, index) => runsOf(act).map((run) => ({ ...run, act, isStale: index < lastEdit })))
    .filter(({ fact }) => !fact.resolvedBy && (fact.result !== 'unknown' || !('kind' in fact)));
  const lastByKey = new Map(runs.map((run) => [run.key, run]));
  const lastByRunner = new Map(
    runs.filter(({ fact }) => fact.result !== 'failed').map((run) => [run.fact.runner, run]),
  );
  return runs
    .filter((run) => lastByKey.get(run.key) === run)
    .filter(
      (run) => run.fact.result === 'failed' || !run.isStale || lastByRunner.get(run.fact.runner) === run,
    )
    .map(({ fact, act, isStale }) => ({
      line: (clip) => [
        snippet(fact.command, clip),
        ': ',
        joined('; ', [
          resultOf(fact),
          fact.result === 'failed' && causeOf(act, clip),
          isStale && 'files were edited since',
        ]),
      ],
      evidence: fact.evidence,
      weight: Number(fact.result === 'failed'),
    }));
}
