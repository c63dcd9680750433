// What `why` tells of each call.
import { hostedUrl, sessionUrl } from '../../model/anchor.ts';
import { oneLine } from '../../model/conversation.ts';
import type { Evidence, Journal, TestFact } from '../../model/journal.ts';
import { counted } from '../export/formats/journal.ts';
import { formatRanges } from '../export/ranges.ts';
import { type Act, actsOf } from '../journal/acts.ts';
import { explanationOf } from '../journal/explanation.ts';
import { servedRequests } from '../journal/served.ts';
import { timeOf } from './claims.ts';
import type { CodeFile } from './subject.ts';
import type { Attribution, TracedSession } from './trace.ts';

export interface CallMatch {
  /** The session or subagent that made the call. */
  id: string;
  sourceId: string;
  anchor: string;
  /** From the site root, unless the `url` setting is there. */
  url: string;
  request: string;
  /** Empty if the agent said nothing. */
  explanation: string;
  /** How the match is known, in words. */
  evidence: string;
  basis: Attribution['basis'][];
  /** `lines` are such as `3-9,14`. */
  files: { path: string; lines?: string }[];
  /** For a subagent, the session that it worked for. */
  parent?: string;
  title: string;
  person?: string;
  agent: string;
  at?: number;
  nextTest?: Pick<TestFact, 'result' | 'command'> & { url: string };
}

export const shortHash = (hash: string): string => hash.slice(0, 7);

export const evidenceUrl = (site: string | undefined, root: string, { session, anchor }: Evidence): string =>
  hostedUrl(site, sessionUrl(session ?? root, anchor));

const BASES: Record<Attribution['basis'], (count: number) => string> = {
  same: (count) => `${counted(count, 'line')} with the same content`,
  reformatted: (count) => `${counted(count, 'line')} with the same content, reformatted`,
  surrounded: (count) => `${counted(count, 'common line')} amid matching content`,
  part: (count) => `the content of a part of ${counted(count, 'line')}`,
  removed: (count) => `${counted(count, 'removed line')} with the same content`,
  deleted: (count) => `it deleted or moved ${counted(count, 'file')}`,
  command: (count) => `its command changed ${counted(count, 'file')}, but the log does not show how`,
  commit: () => 'it made the commit, but the log does not show who wrote the code',
};

function evidenceOf(act: Act, findings: Attribution[], commits: string[]): string {
  const elsewhere = findings.flatMap(({ claim }) =>
    claim && claim.origin !== 'here' ? `${claim.origin} from ${claim.writing.path}` : [],
  );
  return [
    ...[...Map.groupBy(findings, ({ basis }) => basis)].map(([basis, { length }]) => BASES[basis](length)),
    ...new Set(elsewhere),
    ...(commits.length > 0 ? [`the session shows the commit hash ${commits.map(shortHash).join(', ')}`] : []),
    ...(act.turn.abandoned ? ['the turn was later withdrawn by a rewind'] : []),
  ].join('; ');
}

/** Blank lines and lone brackets between two of its lines count with them. */
function linesIn({ lines, side }: CodeFile, findings: Attribution[]): string | undefined {
  const own = new Set(findings.map(({ claim }) => claim?.line));
  const numbers = lines.flatMap((line, index) => {
    if (!own.has(line)) return [];
    const next = lines[index + 1];
    const length = next && own.has(next) ? next.number - line.number : 1;
    return Array.from({ length }, (_, offset) => line.number + offset);
  });
  return side === '+' && numbers.length > 0 ? formatRanges(numbers) : undefined;
}

const COMMAND_LENGTH = 120;

/** In the order of the calls. `site` is the `url` setting. */
export function matchesOf(
  { tree, findings, commits }: TracedSession,
  journal: Journal,
  site?: string,
): CallMatch[] {
  const root = tree.session;
  const acts = actsOf(tree);
  const servedBy = servedRequests(root.turns, journal);
  return [...Map.groupBy(findings, ({ act }) => act)].map(([act, own]) => {
    const { session, evidence } = act;
    const test = acts.slice(acts.indexOf(act)).find(({ run }) => run)?.run?.fact;
    return {
      id: session.id,
      sourceId: session.sourceId,
      anchor: evidence.anchor,
      url: evidenceUrl(site, root.id, evidence),
      request: servedBy(act).text,
      explanation: explanationOf(session.turns, evidence.anchor) ?? '',
      evidence: evidenceOf(act, own, commits),
      basis: [...new Set(own.map(({ basis }) => basis))],
      files: [...Map.groupBy(own, ({ file }) => file)].flatMap(([file, ofFile]) =>
        file ? { path: file.path, lines: linesIn(file, ofFile) } : [],
      ),
      parent: evidence.session && root.id,
      title: root.title,
      person: root.person,
      agent: root.agentName,
      at: timeOf(act) || undefined,
      nextTest: test && {
        result: test.result,
        command: oneLine(test.command, COMMAND_LENGTH),
        url: evidenceUrl(site, root.id, test.evidence),
      },
    };
  });
}
