// A turn's calls, each with what it changed, checked and shipped. Worked out once for a session.
import { turnAnchor } from '../../model/anchor.ts';
import type { CheckFact, CommitFact, DeliveryFact, TestFact, WeakeningFact } from '../../model/journal.ts';
import { memoised } from '../../model/memo.ts';
import type { ArchivedSession, SessionTree } from '../../model/session.ts';
import { ownEntries } from '../../model/stats.ts';
import type { Step } from '../../model/step.ts';
import type { EntryOf, Turn } from '../../model/turn.ts';
import { type PlacedRun, checksIn, resolveFailures, testsIn } from './checks/history.ts';
import { noteWeakenings } from './checks/weakening.ts';
import { type Edit, editsOf } from './files.ts';
import { type ShellJob, jobsOf } from './jobs.ts';
import { commitsOf } from './shell/commits.ts';
import { deliveriesOf } from './shell/shipping.ts';
import { type Deed, type TurnWork, workByTurn } from './work.ts';

export interface Act extends Deed {
  turn: Turn;
  /** The model call that made it; absent for a command that the user ran. */
  step?: Step;
  edits: Edit[];
  /** The command that this call started. What follows is that job's, wherever its end shows. */
  job?: ShellJob;
  run?: PlacedRun<TestFact>;
  checks: PlacedRun<CheckFact>[];
  weakenings: WeakeningFact[];
  /** Without those that a later `--amend` replaced. */
  commits: CommitFact[];
  deliveries: DeliveryFact[];
}

export interface TurnActs extends TurnWork {
  acts: Act[];
}

export const actsByTurn = memoised(readActs);

export const actsOf = (tree: SessionTree): Act[] => actsByTurn(tree).flatMap(({ acts }) => acts);

export const timeOf = ({ call, step, turn }: Act): number | undefined =>
  call.startedAt ?? step?.at ?? turn.startedAt;

export const hasRuns = ({ run, checks }: Act): boolean => run !== undefined || checks.length > 0;

export const runsOf = ({ run, checks }: Act): PlacedRun[] => (run ? [...checks, run] : checks);

function readActs(tree: SessionTree): TurnActs[] {
  const work = workByTurn(tree).map((each) => ({ ...each, deeds: withUserCommands(each, tree.session) }));
  const jobs = jobsOf(work.flatMap(({ deeds }) => deeds));
  const turns = work.map(({ turn, calls, deeds }) => ({
    turn,
    calls,
    acts: deeds.map((deed) => actOf(deed, turn, jobs.get(deed.call), tree.session)),
  }));
  const acts = turns.flatMap((turn) => turn.acts);
  resolveFailures(acts.filter(hasRuns).flatMap(runsOf));
  noteCommits(acts);
  noteWeakenings(acts);
  return turns;
}

const actOf = (deed: Deed, turn: Turn, job: ShellJob | undefined, root: ArchivedSession): Act => ({
  call: deed.call,
  session: deed.session,
  evidence: deed.evidence,
  via: deed.via,
  turn,
  step: deed.step,
  edits: editsOf(deed, root.cwd),
  job,
  run: job && testsIn(job, deed.session.cwd),
  checks: job ? checksIn(job, deed.session.cwd) : [],
  weakenings: [],
  commits: [],
  deliveries: job ? deliveriesOf(job.whole).map((delivery) => ({ ...delivery, evidence: job.evidence })) : [],
});

/** An amended commit counts once, where it got its last form. */
function noteCommits(acts: Act[]): void {
  let head: { act: Act; commit: CommitFact } | undefined;
  for (const act of acts) {
    if (!act.job) continue;
    for (const { amends, ...made } of commitsOf(act.job.whole)) {
      const commit: CommitFact = { ...made, evidence: act.job.evidence };
      const { hash, message, branch = commit.branch, replaces = [] } = head?.commit ?? {};
      if (amends && head && branch === (commit.branch ?? branch)) {
        head.act.commits.pop();
        commit.message ??= message;
        commit.replaces = hash ? [...replaces, hash] : replaces;
      }
      act.commits.push(commit);
      head = { act, commit };
    }
  }
}

/** Tests that the user ran and commits that they made count like the agent's. */
function withUserCommands({ turn, calls }: TurnWork, session: ArchivedSession): Deed[] {
  const before: Deed[] = [];
  const after: Deed[] = [];
  let side = before;
  for (const entry of ownEntries(turn)) {
    if (entry.type === 'step') side = after;
    if (entry.type !== 'command' || entry.kind !== 'shell') continue;
    side.push({ call: asCall(entry), session, evidence: { anchor: turnAnchor(turn) } });
  }
  return [...before, ...calls, ...after];
}

export const asCall = ({ text, output = '', exitCode }: EntryOf<'command'>): Deed['call'] => ({
  type: 'call',
  number: 0,
  tool: '',
  input: text,
  status: 'ok',
  card: { kind: 'shell', command: text, exitCode },
  output,
});
