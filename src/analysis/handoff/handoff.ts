// What the next agent needs of a session, within a budget of tokens.
import { hostedUrl, sessionUrl } from '../../model/anchor.ts';
import { UserError } from '../../model/errors.ts';
import type { ArchivedSession } from '../../model/session.ts';
import { type Bundle, estimateTokens } from '../export/bundle.ts';
import { HANDOFF_BUDGET } from '../export/choices.ts';
import { code, heading, joined, link, markdown, type MarkdownBlock, paragraph } from '../export/compose.ts';
import { counted, OUTCOMES } from '../export/formats/journal.ts';
import { dayOf } from '../export/llms.ts';
import { fileStem } from '../export/names.ts';
import type { Source } from '../export/select.ts';
import { actsOf } from '../journal/acts.ts';
import { journalOf } from '../journal/index.ts';
import { deadEnds } from './dead-ends.ts';
import { type HandoffPart, type Point, points } from './point.ts';
import { answer, lastAnswered, lastSteps, openPoints } from './ending.ts';
import { decisions, keyRequests, lastPlan, otherPrompts, quote, reports } from './requests.ts';
import { changedFiles, checks, history } from './state.ts';

/** Paths and hashes take more tokens than the estimate gives them. */
const USABLE = 0.9;
/** Even with room to spare, one pasted log must not fill the budget. */
const TOKENS_PER_DETAIL = 100;

const say = (...parts: Parameters<typeof paragraph>): HandoffPart[] => [() => paragraph(...parts)];

/** `otherwise` is said of an empty list, where that is worth knowing. */
const listed = (all: Point[], share: number, otherwise?: string): HandoffPart[] =>
  all.length > 0 ? [points(all, share)] : otherwise ? say(otherwise) : [];

function readingMore({ id }: ArchivedSession, siteUrl: string | undefined): HandoffPart[] {
  const page = siteUrl && hostedUrl(siteUrl, sessionUrl(id));
  return say(
    'An address such as t3-s2-c1 is turn 3, step 2, call 1. Pass it as ',
    [code('turns'), ' to the tool ', code('read_turns'), `, with the session ${id}, or run `],
    [code(`sessionbook export ${id} --turns 3`), '.'],
    page && [' In a browser, add ', code('#t3-s2-c1'), ' to ', link(page, page), '.'],
  );
}

function partsOf(source: Source): HandoffPart[] {
  const { tree } = source;
  const { id, title, agentName, project, person, branch, parent, startedAt, turns } = tree.session;
  const journal = source.journalOf?.(tree) ?? journalOf(tree);
  const acts = actsOf(tree).filter(({ turn }) => !turn.abandoned);
  const { goal, last } = keyRequests(turns, journal);
  const answered = lastAnswered(turns);
  const exchange = [quote(last), answer(answered)];
  if (last && answered && answered.number < last.turn.number) exchange.reverse();
  const sections: Record<string, HandoffPart[]> = {
    Goal: [...quote(goal), ...lastPlan(acts)],
    [parent ? 'What else it was told' : 'What else the user said']: listed(
      otherPrompts(turns, [goal, last]),
      2,
    ),
    Decisions: listed(decisions(journal), 1),
    'What the agent reported': listed(reports(journal, answered?.number), 0.5),
    'Branch and commits': [
      ...(branch ? say('The log names the branch ', code(branch), '.') : []),
      ...listed(history(journal), 1, 'The log shows no commit.'),
    ],
    'Files changed': listed(changedFiles(journal, acts), 2, 'The log shows no edit.'),
    'What did not work': listed(deadEnds(journal, acts), 0.5),
    Checks: listed(checks(acts), 0.5, 'The log shows no test or check.'),
    'Where it stopped': [...exchange.flat(), ...lastSteps(turns, acts), ...openPoints(journal)],
    'Reading more': readingMore(tree.session, source.siteUrl),
  };
  const facts = [
    `Session ${id}`,
    agentName,
    project,
    person,
    dayOf(startedAt),
    counted(turns.length, 'turn'),
  ];
  const head: MarkdownBlock = [
    heading(1, 'Hand-off: ', title),
    paragraph(joined(' · ', [...facts, OUTCOMES[journal.outcome]])),
    paragraph(
      'This is a record of earlier work, taken from its log. Check the working tree before you rely on it.',
    ),
  ];
  return [
    () => head,
    ...Object.entries(sections).flatMap(([name, parts]) =>
      parts.length > 0 ? [() => heading(2, name), ...parts] : [],
    ),
  ];
}

/** Markdown of at most `budget` estimated tokens. Every section gives way together, so none is lost to another. */
export function writeHandoff(source: Source, budget: number = HANDOFF_BUDGET): string {
  const parts = partsOf(source);
  const write = (detail: number): string => markdown(parts.map((part) => part(detail)));
  const costOf = (text: string): number => Math.ceil(estimateTokens(text) / USABLE);
  let best = write(0);
  if (costOf(best) > budget)
    throw new UserError(`The shortest hand-off of this session needs a budget of ${costOf(best)} tokens.`);
  // Doubles the detail until it is too much, then halves the gap.
  let [fits, tooMuch] = [0, Math.ceil(budget / TOKENS_PER_DETAIL)];
  while (tooMuch - fits > 1) {
    const detail = Math.min(fits * 2 + 2, Math.floor((fits + tooMuch) / 2));
    const text = write(detail);
    if (costOf(text) > budget) tooMuch = detail;
    else [fits, best] = [detail, text];
  }
  return best;
}

export function handoffBundle(source: Source, budget?: number): Bundle {
  const name = `${fileStem(source.tree.session.title)}-handoff.md`;
  return { name, isFolder: false, files: [{ path: name, content: writeHandoff(source, budget) }] };
}
