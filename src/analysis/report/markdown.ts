// A report that fits on a page. Lists and no tables, because team chats do not draw tables.
import type { ListItem } from 'mdast';
import { isHosted } from '../../model/anchor.ts';
import type { OpenItem } from '../../model/journal.ts';
import { formats } from '../../model/words/format.ts';
import { STRUGGLES } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import type { SpendTotals } from '../cost/spend.ts';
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
import { splitAtCode } from '../struggles/wording.ts';
import type { Period } from './period.ts';
import type { Listed, Report, ReportedStruggle } from './report.ts';

const MOST = { groups: 8, finished: 8, pullRequests: 4, commits: 4, open: 5, struggles: 3 };

/** A lead's order: what is broken, then what waits, then what was only not checked. */
const PRESSING: OpenItem['kind'][][] = [
  ['contradicted', 'failing-test', 'failing-check', 'weakened'],
  ['undelivered', 'unfinished', 'error', 'question', 'approval'],
];

const format = formats('en');
const t = translator(STRUGGLES, 'en');

const span = ({ from, to }: Period): string => (from === to ? from : `${from} to ${to}`);

/** Without the `url` setting an address leads nowhere, and the session's id is of more use. */
const linked = ({ text, url }: Listed, fallback: string = ''): Inline =>
  isHosted(url) ? link(url, inert(text || fallback)) : inert(text || fallback);

const origin = ({ project, person, session, url }: Listed): Inline => [
  ' (',
  joined(', ', [inert(project), person && inert(person), !isHosted(url) && code(session)]),
  ')',
];

function section<Item>(
  title: string,
  items: Item[],
  most: number,
  line: (item: Item) => ListItem,
): MarkdownBlock {
  const shown = items.length > most ? `${most} of ${format.number(items.length)}` : items.length;
  return items.length > 0 && [paragraph(strong(title), ` (${shown})`), list(items.slice(0, most).map(line))];
}

function spent({ costUsd, notPriced, tokens }: SpendTotals): string {
  if (costUsd === undefined) return tokens ? 'not priced' : 'no usage recorded';
  return format.money(costUsd) + (notPriced ? ', partly not priced' : '');
}

function costLine({ totals, previous }: Report): MarkdownBlock {
  const [now, before] = [totals.costUsd, previous.totals.costUsd];
  const isComparable = now !== undefined && before && !totals.notPriced && !previous.totals.notPriced;
  const change = isComparable ? Math.round((100 * (now - before)) / before) : undefined;
  const trend = change === undefined ? '' : ` (${change < 0 ? '−' : '+'}${Math.abs(change)}%)`;
  const earlier = previous.totals.sessions > 0 ? spent(previous.totals) : 'no sessions';
  return paragraph(
    strong(`Cost: ${spent({ ...totals, notPriced: undefined })}`),
    totals.tokens ? ` for ${format.compact(totals.tokens)} tokens` : '',
    `, against ${earlier} in ${span(previous)}${trend}.`,
    now !== undefined && ' An estimate at list prices, which a subscription does not pay.',
    totals.notPriced && [' Not priced: ', joined(', ', totals.notPriced.map(code)), '.'],
  );
}

function struggleItem({
  kind,
  message,
  command,
  calls,
  sessions,
  agents,
  activeMs,
  costUsd,
  fix,
  evidence,
}: ReportedStruggle): ListItem {
  const [url = ''] = evidence;
  const facts = [
    `${t(kind === 'correction' ? 'times' : 'calls', { count: calls })} in ${counted(sessions.length, 'session')}`,
    agents.join(' and '),
    activeMs !== undefined && activeMs >= 1000 && format.duration(activeMs),
    costUsd !== undefined && format.money(costUsd),
    isHosted(url) ? link(url, 'latest') : code(sessions[0] ?? ''),
  ];
  const cure = splitAtCode(fix).map((part, index) => (index % 2 ? code(part) : part));
  const what = command && !message.includes(command) ? [code(command), ': '] : '';
  return item([
    `${t(`kind.${kind}`)}: `,
    what,
    code(message),
    ' (',
    joined(', ', facts),
    ')',
    fix && ['. ', cure],
  ]);
}

/** One line for each session first, so that one bad session does not fill the list. */
function mostPressing(open: Report['open']): Report['open'] {
  const urgency = ({ kind }: Report['open'][number]): number =>
    PRESSING.toReversed().findIndex((kinds) => kinds.includes(kind));
  const bySession = [
    ...Map.groupBy(
      open.toSorted((a, b) => urgency(b) - urgency(a)),
      ({ session }) => session,
    ).values(),
  ];
  return [...bySession.flatMap((own) => own.slice(0, 1)), ...bySession.flatMap((own) => own.slice(1))];
}

export function reportMarkdown(report: Report): string {
  const { totals, groups, by } = report;
  const title = heading(2, `Agent sessions, ${span(report)}`);
  if (totals.sessions === 0) return markdown(title, paragraph('No session did any work in this period.'));
  const headline = [
    counted(totals.sessions, 'session'),
    totals.activeMs !== undefined && `${format.duration(totals.activeMs)} active`,
    `${counted(totals.finished, 'work item')} finished`,
    counted(totals.commits, 'commit'),
    counted(totals.pullRequests, 'pull request'),
    `+${format.number(totals.added)} −${format.number(totals.removed)} lines`,
  ];
  return markdown(
    title,
    paragraph(joined(' · ', headline)),
    costLine(report),
    section(`By ${by}`, groups, by === 'person' ? Infinity : MOST.groups, (group) =>
      item([inert(group.name || 'Not recorded'), `: ${spent(group)}, ${counted(group.sessions, 'session')}`]),
    ),
    section('Finished', report.finished, MOST.finished, (each) => item([linked(each), origin(each)])),
    section('Pull requests', report.pullRequests, MOST.pullRequests, (each) =>
      item([linked({ ...each, url: each.pullRequest ?? each.url }), origin(each)]),
    ),
    section('Commits', report.commits, MOST.commits, (each) =>
      item([
        each.hash && [code(each.hash.slice(0, 7)), ' '],
        linked(each, 'No message in the log'),
        origin(each),
      ]),
    ),
    section('Still open', mostPressing(report.open), MOST.open, (each) =>
      item([OPEN_KINDS[each.kind], each.text && [': ', linked(each)], origin(each)]),
    ),
    section('Where agents got stuck', report.struggles, MOST.struggles, struggleItem),
  );
}
