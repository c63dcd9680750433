// A whole Markdown or text export: facts, title, index, journal and turns.
import { requestLine, requestOf } from '../../../model/conversation.ts';
import { countSession } from '../../../model/stats.ts';
import { formatRanges } from '../ranges.ts';
import type { Selection } from '../select.ts';
import { quote } from './characters.ts';
import { writeConversation } from './conversation.ts';
import { writeJournal } from './journal.ts';
import { type Dialect, MARKDOWN, Sheet } from './sheet.ts';
import { type TurnLines, writeTurns } from './turns.ts';

export interface Document {
  readonly text: string;
  /** The same text, for a writer that need not hold it whole. */
  pieces: string[];
  index: TurnLines[];
}

const PREVIEW_LENGTH = 70;

function factsOf({ session, choices, models, version, whole }: Selection): Record<string, unknown> {
  const started = new Date(session.startedAt ?? NaN).toJSON();
  return {
    title: session.title,
    session: session.id,
    source_id: session.sourceId,
    parent: session.parent,
    agent: session.agentName,
    project: session.project,
    person: session.person,
    branch: session.branch,
    preset: session.preset ?? null,
    models,
    started,
    view: choices.view,
    scope: choices.scope,
    turns: formatRanges(session.turns.map(({ number }) => number)),
    whole_session: whole,
    failed_attempts: choices.attempts,
    subagents: choices.subagents,
    extras: choices.view === 'reasoning' ? choices.extras : undefined,
    counts: countSession(session),
    exporter: 'sessionbook',
    version,
    notice:
      'Derived from a session log and redacted. This is not a backup: the session cannot be restored from it.',
  };
}

function frontMatter(selection: Selection): string {
  const spell = (value: unknown): string =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.entries(value)
          .map(([name, count]) => `\n  ${name}: ${count}`)
          .join('')
      : ` ${quote(value)}`;
  const facts = Object.entries(factsOf(selection)).filter(([, value]) => value !== undefined);
  return facts.map(([name, value]) => `${name}:${spell(value)}`).join('\n');
}

export function writeDocument(selection: Selection, dialect: Dialect): Document {
  const { session, choices, whole } = selection;
  const [head, body] = [new Sheet(dialect), new Sheet(dialect)];
  const isClean = choices.view === 'conversation';
  const isIndexed = dialect === MARKDOWN && !isClean;

  const journal = selection.journal();
  if (journal) writeJournal(body, journal, whole);
  const places = isClean ? writeConversation(body, selection) : writeTurns(body, selection);

  if (isIndexed) head.add(`---\n${frontMatter(selection)}\n---`);
  head.heading(1, head.words(session.title));
  if (isIndexed) head.heading(2, 'Index');
  else if (!isClean) head.add(frontMatter(selection));
  // The table has two lines of its own, and a blank one after it.
  const offset = head.lines + (isIndexed ? places.length + 3 : 0);
  const index = places.map(({ turn, first, last }) => ({ turn, first: first + offset, last: last + offset }));
  if (isIndexed) {
    const requests = session.turns.map((turn) =>
      head.words(requestLine(requestOf(turn)?.text ?? '', PREVIEW_LENGTH * 2), PREVIEW_LENGTH),
    );
    // The reasoning view has no requests unless they are asked for.
    const hasRequests = requests.some(Boolean);
    const lastCell = (cell: string | undefined): string => (hasRequests ? ` ${cell} |` : '');
    const rows = index.map(
      (row, at) => `\n| ${row.turn} | ${row.first} | ${row.last} |${lastCell(requests[at])}`,
    );
    head.add(
      `| Turn | First line | Last line |${lastCell('Request')}\n| ---: | ---: | ---: |${lastCell('---')}${rows.join('')}`,
    );
  }
  const pieces = body.lines > 0 ? head.pieces().concat('\n', body.pieces()) : head.pieces();
  return {
    pieces,
    index,
    get text(): string {
      return pieces.join('');
    },
  };
}
