// A tool call as a line that says what it did, then its input and its result.
import { filePath, type Folders } from '../../file-path.ts';
import { formats } from '../../../model/words/format.ts';
import { callAnchor } from '../../../model/anchor.ts';
import type { CardOf, FileChange, Hunk, ToolCard } from '../../../model/card.ts';
import { changesOf, countLines, hasFailed } from '../../../model/changes.ts';
import type { Image } from '../../../model/primitives.ts';
import { durationOf } from '../../../model/stats.ts';
import type { ToolCall } from '../../../model/step.ts';
import { wentWrong } from '../../journal/verdict.ts';
import type { Sheet } from './sheet.ts';
import { withoutTerminalCodes } from '../../../model/terminal-codes.ts';

type Detail = string | false | undefined;

interface CallOnSheet {
  sheet: Sheet;
  call: ToolCall;
  path(path: string): string;
  /** Writes the call's own line. */
  label(...details: Detail[]): void;
}

const STATUS: Record<ToolCall['status'], string | undefined> = {
  ok: undefined,
  failed: 'failed',
  denied: 'denied',
  interrupted: 'interrupted',
  skipped: 'never started',
  missing: 'no result recorded',
};

function hunkText({ oldStart, newStart, text }: Hunk): string {
  if (oldStart === undefined && newStart === undefined) return `@@\n${text}`;
  return `@@ -${oldStart ?? 0} +${newStart ?? 0} @@\n${text}`;
}

function changeLine({ path, action, movedTo, hunks }: FileChange, place: CallOnSheet): string {
  const { added, removed } = countLines(hunks);
  return `${action} ${place.path(path)}${movedTo ? ` → ${place.path(movedTo)}` : ''} +${added} −${removed}`;
}

const hitLine = ({ path, line, text }: { path: string; line?: number; text?: string }): string =>
  [path, line, text].filter((part) => part !== undefined).join(':');

const TODO_MARKS = { pending: '[ ]', active: '[ ] (in progress)', done: '[x]' };

const CARDS: { [Kind in ToolCard['kind']]: (card: CardOf<Kind>, place: CallOnSheet) => void } = {
  shell(card, { sheet, call, label, path }) {
    label(
      card.description && sheet.words(card.description),
      card.followUp,
      card.cwd && `in ${path(card.cwd)}`,
      card.exitCode !== undefined && `exit ${card.exitCode}`,
      !hasFailed(call) && wentWrong(call) && 'its output shows a failure',
      card.signal && `signal ${sheet.words(card.signal)}`,
      card.timedOut && 'timed out',
      card.running && card.exitCode === undefined && 'still running',
    );
    sheet.verbatim(card.command, 'sh');
    if (!card.stdin) return;
    sheet.add('Typed into it:');
    sheet.verbatim(card.stdin);
  },
  read(card, { label, path }) {
    label(path(card.path), (card.startLine ?? 1) > 1 && `from line ${card.startLine}`);
  },
  edit({ changes }, place) {
    place.label(changes.length === 1 && changes[0] && changeLine(changes[0], place));
    for (const change of changes) {
      if (changes.length > 1) place.sheet.add(changeLine(change, place));
      place.sheet.verbatim(change.hunks.map(hunkText).join('\n'), 'diff');
    }
  },
  write(card, place) {
    place.label(...changesOf(card).map((change) => changeLine(change, place)));
    place.sheet.verbatim(card.content.replace(/\n$/, ''), /\.(\w+)$/.exec(card.path)?.[1]);
  },
  search(card, { sheet, label, path }) {
    label(
      card.pattern && sheet.code(card.pattern),
      card.path && `in ${path(card.path)}`,
      card.truncated && 'more hits exist',
    );
    if (card.hits) sheet.verbatim(card.hits.map(hitLine).join('\n') || 'No hits');
  },
  web({ query, url, statusCode, results = [] }, { sheet, label }) {
    label(
      query && sheet.code(query),
      url && sheet.code(url),
      statusCode !== undefined && `HTTP ${statusCode}`,
    );
    sheet.verbatim(
      results
        .map((result) => [result.title, result.url, result.snippet].filter(Boolean).join('\n'))
        .join('\n\n'),
    );
  },
  todo({ items }, { sheet, label }) {
    label();
    sheet.list(items.map(({ text, status }) => `${TODO_MARKS[status]} ${sheet.words(text, Infinity)}`));
  },
  question({ questions }, { sheet, label }) {
    label();
    for (const { question, options, answers } of questions) {
      sheet.add(`Question: ${sheet.words(question, Infinity)}`);
      sheet.list([
        ...options.map(
          (option) =>
            `Option: ${sheet.words([option.label, option.description].filter(Boolean).join(': '), Infinity)}`,
        ),
        answers ? `Answer: ${sheet.words(answers.join('; '), Infinity)}` : 'Not answered',
      ]);
    }
  },
  plan({ plan, approved }, { sheet, label }) {
    label(approved !== undefined && (approved ? 'approved' : 'not approved'));
    sheet.message(plan);
  },
  delegate({ description, role, background, prompt = '' }, { sheet, label }) {
    label(
      description && sheet.words(description),
      role && sheet.words(role),
      background && 'in the background',
    );
    sheet.message(prompt);
  },
  script({ description, code, language }, { sheet, label }) {
    label(description && sheet.words(description));
    sheet.verbatim(code, language);
  },
  generic({ target }, { sheet, label, call: { input } }) {
    label(target && sheet.code(target));
    if (typeof input === 'string') sheet.verbatim(input);
    else if (input && Object.keys(input).length > 0) sheet.verbatim(JSON.stringify(input, null, 2), 'json');
  },
};

export function writeImages(sheet: Sheet, images: Image[] = []): void {
  for (const { name } of images) sheet.add(name ? `[Image omitted: ${sheet.code(name)}]` : '[Image omitted]');
}

/** `within` is the anchor of the call's step or script. */
export function writeCall(sheet: Sheet, call: ToolCall, within: string, folders: Folders): void {
  const { card, approval } = call;
  const anchor = callAnchor(within, call);
  const duration = durationOf(call) ?? 0;
  const label = (...details: Detail[]): void =>
    sheet.label(
      `Tool ${sheet.code(call.tool)}`,
      ...details,
      STATUS[call.status],
      approval && `approval ${approval.outcome}${approval.reason ? `: ${sheet.words(approval.reason)}` : ''}`,
      call.subagents?.map((id) => `subagent ${id}`).join(', '),
      duration >= 1000 && formats('en').duration(duration),
      anchor,
    );
  const write = CARDS[card.kind] as (card: ToolCard, place: CallOnSheet) => void;
  write(card, { sheet, call, label, path: (path) => sheet.code(filePath(path, folders)) });
  for (const nested of call.nested ?? []) writeCall(sheet, nested, anchor, folders);

  const output = card.kind === 'search' && card.hits ? '' : withoutTerminalCodes(call.output).trimEnd();
  if (output) {
    sheet.add(
      `Result${call.nested?.length ? ` of ${anchor}` : ''}${call.truncated ? ', cut short by the agent' : ''}:`,
    );
    sheet.verbatim(output);
  }
  writeImages(sheet, call.images);
}
