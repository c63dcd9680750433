// What a reviewer should know of the sessions behind a branch. Work in them on other things is left out.
import { hostedUrl, sessionUrl, turnAnchor } from '../../model/anchor.ts';
import type {
  DecisionFact,
  Evidence,
  Journal,
  LineFact,
  OpenItem,
  TestFact,
  WorkItem,
} from '../../model/journal.ts';
import { type Act, actsOf, runsOf } from '../journal/acts.ts';
import { explanationOf, namesCause } from '../journal/explanation.ts';
import { servedRequests } from '../journal/served.ts';
import { evidenceUrl } from './matches.ts';
import type { Subject } from './subject.ts';
import type { TracedSession } from './trace.ts';
import { type Coverage, coverageOf } from './why.ts';

/** `url` is from the site root, unless the `url` setting is there. */
export type Linked<Fact> = Omit<Fact, 'evidence'> & { url: string };

export interface AskedFor {
  text: string;
  url: string;
  explanation?: Linked<LineFact>;
  /** How the agent summed up. */
  result?: Linked<NonNullable<WorkItem['result']>>;
}

type Check = TestFact & { beforeLastEdit?: true };

export interface SessionBehind {
  id: string;
  sourceId: string;
  url: string;
  title: string;
  person?: string;
  agent: string;
  startedAt?: number;
  files: string[];
  /** Those in the range whose hash its log shows. */
  commits: string[];
  requests: AskedFor[];
  decisions: Linked<DecisionFact>[];
  /** The last run of each test and check. */
  checks: Linked<Check>[];
  attention: Linked<OpenItem>[];
}

export interface PullRequestAnswer {
  schema: 'sessionbook.pr/1';
  range: string;
  commits: string[];
  sessions: SessionBehind[];
  files: Coverage[];
  /** The changed files that no session explains. */
  unexplained: string[];
}

type Linker = <Fact extends { evidence: Evidence }>(fact: Fact) => Linked<Fact>;

/** The items that did the work, with those next after them that changed nothing. */
function withFollowing(items: WorkItem[], own: Set<WorkItem>): WorkItem[] {
  let follows = false;
  return items.filter((item) => (follows = own.has(item) || (follows && item.files.length === 0)));
}

/** The words before the first of the edits give the reason for all, unless later ones name a cause. */
function reasonFor(acts: Act[]): LineFact | undefined {
  const reasons = acts.flatMap(({ session, evidence }) => {
    const text = explanationOf(session.turns, evidence.anchor);
    return text ? { text, evidence } : [];
  });
  return reasons.find(({ text }) => namesCause(text)) ?? reasons[0];
}

function requestsOf(
  { tree, findings }: TracedSession,
  journal: Journal,
  items: WorkItem[],
  linked: Linker,
): AskedFor[] {
  const servedBy = servedRequests(tree.session.turns, journal);
  const records = new Map(journal.turns.map((record) => [turnAnchor(record), record]));
  const acts = [...new Set(findings.map(({ act }) => act))];
  return items.flatMap(({ goal, turns }) => {
    const ofItem = acts.filter(({ turn }) => turns.includes(turn.number));
    const served = [...Map.groupBy(ofItem, (act) => servedBy(act).anchor)].map(([anchor, own]): AskedFor => {
      const last = own.at(-1)!;
      const explanation = reasonFor(own);
      // A turn's answer goes with the last of its requests.
      const closesTurn = last === ofItem.findLast(({ turn }) => turn === last.turn);
      const result = closesTurn ? records.get(turnAnchor(last.turn))?.result : undefined;
      return {
        ...linked({ text: servedBy(last).text, evidence: { anchor } }),
        explanation: explanation && linked(explanation),
        result: result && linked(result),
      };
    });
    // The request that set the work going may have left no line of its own.
    const opener = records.get(goal.evidence.anchor)?.request;
    const lacksOpener = opener && !served.some(({ text }) => text === opener);
    return lacksOpener ? [linked({ text: opener, evidence: goal.evidence }), ...served] : served;
  });
}

/** Failures first. A run from before the last edit is left out where the same tool ran after it, unless it failed. */
function checksOf({ tree, findings }: TracedSession, items: WorkItem[]): Check[] {
  const acts = actsOf(tree);
  const edited = new Set(findings.flatMap(({ act, file }) => (file ? act : [])));
  const later = acts
    .slice(
      Math.max(
        0,
        acts.findLastIndex((act) => edited.has(act)),
      ),
    )
    .flatMap(runsOf);
  const [fresh, rerun] = [
    new Set(later.map(({ fact }) => fact.evidence)),
    new Set(later.map(({ fact }) => fact.runner)),
  ];
  const lastRuns = new Map(
    items.flatMap(({ tests, checks }) => [...tests, ...checks]).map((run) => [run.command, run]),
  );
  const isOpen = ({ result, resolvedBy }: TestFact): boolean => result === 'failed' && !resolvedBy;
  return [...lastRuns.values()]
    .filter((run) => fresh.has(run.evidence) || isOpen(run) || !rerun.has(run.runner))
    .map((run) => ({ ...run, beforeLastEdit: !fresh.has(run.evidence) || undefined }))
    .sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
}

function sessionBehind(traced: TracedSession, journal: Journal, site: string | undefined): SessionBehind {
  const { tree, findings, commits } = traced;
  const { id, sourceId, title, person, agentName, startedAt } = tree.session;
  const linked: Linker = ({ evidence, ...fact }) => ({ ...fact, url: evidenceUrl(site, id, evidence) });
  const turns = new Set(findings.map(({ act }) => act.turn.number));
  const own = new Set(journal.items.filter((item) => item.turns.some((turn) => turns.has(turn))));
  // Plans are made before the work, and tests are run after it.
  const planned = withFollowing(journal.items.toReversed(), own).reverse();
  const checked = withFollowing(journal.items, own);
  const open = new Set(
    checked.flatMap((item) => item.open.filter(({ kind }) => own.has(item) || kind.startsWith('failing'))),
  );
  return {
    id,
    sourceId,
    url: hostedUrl(site, sessionUrl(id)),
    title,
    person,
    agent: agentName,
    startedAt,
    files: [...new Set(findings.flatMap(({ file }) => file?.path ?? []))],
    commits,
    requests: requestsOf(traced, journal, [...own], linked),
    decisions: planned.flatMap(({ decisions }) => decisions).map(linked),
    checks: checksOf(traced, checked).map(linked),
    attention: journal.attention.filter((point) => open.has(point)).map(linked),
  };
}

export function pullRequestOf(
  subject: Subject,
  sessions: (TracedSession & { journal: Journal })[],
  site: string | undefined,
): PullRequestAnswer {
  const files = coverageOf(subject, sessions);
  return {
    schema: 'sessionbook.pr/1',
    range: subject.name,
    commits: subject.commits,
    sessions: sessions.map((session) => sessionBehind(session, session.journal, site)),
    files,
    unexplained: files.flatMap(({ path, explained }) => (explained ? [] : path)),
  };
}
