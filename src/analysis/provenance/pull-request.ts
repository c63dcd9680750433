// What a reviewer should know of the sessions behind a branch. Work in them on other things is left out.
import { hostedUrl, sessionUrl, turnAnchor } from '../../model/anchor.ts';
import type { DecisionFact, Evidence, Journal, OpenItem, TestFact, WorkItem } from '../../model/journal.ts';
import { explanationOf } from '../journal/explanation.ts';
import { servedRequests } from '../journal/served.ts';
import { evidenceUrl } from './matches.ts';
import type { Subject } from './subject.ts';
import type { Finding, TracedSession } from './trace.ts';
import { type Coverage, coverageOf } from './why.ts';

/** `url` is from the site root, unless the `url` setting is there. */
export type Linked<Fact> = Omit<Fact, 'evidence'> & { url: string };

export interface AskedFor {
  text: string;
  url: string;
  /** Of the call that did most for it. */
  explanation?: { text: string; url: string };
  /** How the agent summed up. */
  result?: Linked<NonNullable<WorkItem['result']>>;
}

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
  checks: Linked<TestFact>[];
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

function requestsOf(
  { tree, findings }: TracedSession,
  journal: Journal,
  items: WorkItem[],
  linked: Linker,
): AskedFor[] {
  const servedBy = servedRequests(tree.session.turns, journal);
  const results = new Map(journal.turns.map(({ number, result }) => [number, result]));
  return items.flatMap(({ goal, turns }) => {
    const ofItem = findings.filter(({ act }) => turns.includes(act.turn.number));
    const byRequest = Map.groupBy(ofItem, ({ act }) => servedBy(act).anchor);
    const served = [...byRequest.values()].map((own): AskedFor => {
      const { act } = weightiest(own);
      const { text, anchor } = servedBy(act);
      const explanation = explanationOf(act.session.turns, act.evidence.anchor);
      const result = results.get(own.at(-1)!.act.turn.number);
      return {
        ...linked({ text, evidence: { anchor } }),
        explanation: explanation ? linked({ text: explanation, evidence: act.evidence }) : undefined,
        result: result && linked(result),
      };
    });
    // The request that set the work going may have left no line of its own.
    const opener = journal.turns.find((turn) => turnAnchor(turn) === goal.evidence.anchor);
    const lacksOpener = opener?.request && !served.some(({ text }) => text === opener.request);
    return lacksOpener ? [linked({ text: opener.request, evidence: goal.evidence }), ...served] : served;
  });
}

const weightiest = (findings: Finding[]): Finding =>
  [...Map.groupBy(findings, ({ act }) => act).values()].sort((a, b) => b.length - a.length)[0]![0]!;

function sessionBehind(traced: TracedSession, journal: Journal, site: string | undefined): SessionBehind {
  const { tree, findings, commits } = traced;
  const { id, sourceId, title, person, agentName, startedAt } = tree.session;
  const linked: Linker = ({ evidence, ...fact }) => ({ ...fact, url: evidenceUrl(site, id, evidence) });
  const turns = new Set(findings.map(({ act }) => act.turn.number));
  const own = new Set(journal.items.filter((item) => item.turns.some((turn) => turns.has(turn))));
  // Plans are made before the work, and tests are run after it.
  const planned = withFollowing(journal.items.toReversed(), own).reverse();
  const checked = withFollowing(journal.items, own);
  const runs = new Map(
    checked.flatMap(({ tests, checks }) => [...tests, ...checks]).map((run) => [run.command, run]),
  );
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
    checks: [...runs.values()].map(linked),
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
