// The answer of `pr` as a comment. It loads the Markdown writer, so import it lazily.
import { isHosted } from '../../model/anchor.ts';
import { oneLine } from '../../model/conversation.ts';
import {
  code,
  heading,
  type Inline,
  item,
  joined,
  link,
  list,
  markdown,
  type MarkdownBlock,
  paragraph,
  strong,
} from '../export/compose.ts';
import { counted, OPEN_KINDS } from '../export/formats/journal.ts';
import { inert } from '../export/inert.ts';
import { andMore } from '../journal/and-more.ts';
import { dayOf } from '../export/llms.ts';
import { shortHash } from './matches.ts';
import type { AskedFor, PullRequestAnswer, SessionBehind } from './pull-request.ts';

/** GitHub takes 65,536 characters. */
const MOST_BYTES = 60_000;
/** How many rows each list may have; the next is tried until the comment fits. */
const LIST_LENGTHS = [40, 20, 10, 5, 3, 2, 1];
const SESSIONS_PER_ROW = 5;
const LONGEST_FACT = 300;

/** A relative link would lead nowhere from a comment, so the address stands alone. */
function cite({ url, byModel }: { url: string; byModel?: true }): Inline {
  const anchor = url.slice(url.indexOf('#') + 1);
  return [' (', isHosted(url) ? link(url, anchor) : anchor, byModel && ', model-written', ')'];
}

type Row = ReturnType<typeof item>;

function section(label: string, rows: Row[], most: number): MarkdownBlock {
  const rest = rows.length > most ? [item(`… and ${rows.length - most} more`)] : [];
  return rows.length > 0 && [paragraph(strong(label)), list([...rows.slice(0, most), ...rest])];
}

function requestRow({ explanation, result, ...request }: AskedFor): Row {
  const notes = [
    ...(explanation ? [item(['Why: ', inert(explanation.text), cite(explanation)])] : []),
    ...(result ? [item(['Reported: ', inert(result.text), cite(result)])] : []),
  ];
  return item([inert(request.text || 'No words'), cite(request)], list(notes));
}

const RESULTS = { passed: 'Passed', failed: 'Failed', unknown: 'Result unknown' };

function checkRow(run: SessionBehind['checks'][number]): Row {
  const { result, command, passed, failed, failedRuns, resolvedBy, beforeLastEdit } = run;
  const remarks = [
    Boolean(failed) && `${failed} failed`,
    Boolean(passed) && `${passed} passed`,
    Boolean(failedRuns) && `after ${counted(failedRuns ?? 0, 'failed run')}`,
    resolvedBy && 'and passed later',
    beforeLastEdit && 'before the last edit',
  ];
  return item([
    RESULTS[result],
    ': ',
    joined(', ', [code(oneLine(command, LONGEST_FACT)), ...remarks]),
    cite(run),
  ]);
}

function sessionBlocks(session: SessionBehind, most: number): MarkdownBlock {
  const { id, url, title, person, agent, startedAt, files, commits, requests, decisions, checks, attention } =
    session;
  const facts = [
    person && inert(person),
    inert(agent),
    dayOf(startedAt),
    files.length > 0 ? counted(files.length, 'file') : 'only made the commit',
    commits.length > 0 &&
      joined(
        ' ',
        commits.slice(0, most).map((hash) => code(shortHash(hash))),
      ),
    !isHosted(url) && ['session ', code(id)],
  ];
  const points = attention.map((point) =>
    item([
      OPEN_KINDS[point.kind],
      ': ',
      inert(oneLine(point.text, LONGEST_FACT)),
      andMore(point),
      cite(point),
    ]),
  );
  const choices = decisions.map(({ kind, question, text, ...place }) =>
    item([
      kind === 'plan' && 'Approved plan: ',
      question && [inert(question), ' → '],
      inert(text),
      cite(place),
    ]),
  );
  return [
    heading(3, isHosted(url) ? link(url, inert(title)) : inert(title)),
    paragraph(joined(' · ', facts)),
    section('Needs attention', points, most),
    section('Asked', requests.map(requestRow), most),
    section('Decisions', choices, most),
    section('Checks', checks.map(checkRow), most) || paragraph(strong('Checks'), ': none ran.'),
  ];
}

function overview({ sessions, files, unexplained }: PullRequestAnswer): string {
  const total = (count: 'lines' | 'matched'): number => files.reduce((sum, file) => sum + file[count], 0);
  const changed = counted(files.length, 'changed file');
  if (sessions.length === 0) return `No session in the archive explains the ${changed}.`;
  const open = sessions.flatMap(({ attention }) => attention).length;
  return [
    `${counted(sessions.length, 'session')} ${sessions.length === 1 ? 'explains' : 'explain'} ${files.length - unexplained.length} of ${changed}`,
    total('lines') > 0
      ? ` and ${total('matched')} of ${counted(total('lines'), 'distinctive new line')}.`
      : '.',
    open > 0 ? ` ${counted(open, 'point')} ${open === 1 ? 'needs' : 'need'} attention.` : '',
  ].join('');
}

function compose(answer: PullRequestAnswer, most: number): string {
  const { range, sessions, files, unexplained } = answer;
  // Where not all fit, those with something to look into stay.
  const pressing = sessions.toSorted(
    (a, b) => b.attention.length - a.attention.length || b.files.length - a.files.length,
  );
  const shown = new Set(pressing.slice(0, most * SESSIONS_PER_ROW));
  const partly = files
    .filter(({ explained, lines, matched }) => explained && matched < lines)
    .map(({ path, lines, matched }) =>
      item([code(path), `: ${lines - matched} of ${counted(lines, 'line')}`]),
    );
  return markdown(
    heading(2, 'Agent sessions behind ', code(range)),
    paragraph(overview(answer)),
    section(
      'Files that no session explains',
      unexplained.map((path) => item(code(path))),
      most,
    ),
    section('Lines that match no call', partly, most),
    sessions.filter((session) => shown.has(session)).map((session) => sessionBlocks(session, most)),
    shown.size < sessions.length &&
      paragraph(
        `… and ${counted(sessions.length - shown.size, 'more session')}. `,
        code('sessionbook pr --json'),
        ' lists all.',
      ),
  );
}

export function writeComment(answer: PullRequestAnswer): string {
  let comment = '';
  for (const most of LIST_LENGTHS) {
    comment = compose(answer, most);
    if (new TextEncoder().encode(comment).length <= MOST_BYTES) break;
  }
  return comment;
}
