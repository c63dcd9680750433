// The tools that read one session, or write it to files.
import { join } from 'node:path';
import { z } from 'zod';
import { estimateTokens } from '../../analysis/export/bundle.ts';
import {
  DEFAULT_WINDOW,
  DEFAULT_WINDOW_LINES,
  EXTRAS,
  FORMATS,
  HANDOFF_BUDGET,
  settle,
  SUBAGENT_MODES,
  VIEWS,
} from '../../analysis/export/choices.ts';
import { type Exportable, exportSession } from '../../analysis/export/export.ts';
import { writeConversation } from '../../analysis/export/formats/conversation.ts';
import { writeJournal } from '../../analysis/export/formats/journal.ts';
import { MARKDOWN, Sheet } from '../../analysis/export/formats/sheet.ts';
import { writeTurns } from '../../analysis/export/formats/turns.ts';
import { parsePlaces, turnsAt } from '../../analysis/export/places.ts';
import { formatRanges, turnsNamed } from '../../analysis/export/ranges.ts';
import { refuseEmpty } from '../../analysis/export/refusal.ts';
import { select } from '../../analysis/export/select.ts';
import { hostedUrl, sessionUrl } from '../../model/anchor.ts';
import { scope, session, sessionTool, turns } from './tool.ts';

const view = z
  .enum(VIEWS)
  .optional()
  .describe('"conversation" is prompts and final answers, and by far the shortest. Default: full');

function sheetFor({ tree, siteUrl }: Exportable): Sheet {
  const { id, title, agentName, project, parent, turns: all } = tree.session;
  const sheet = new Sheet(MARKDOWN);
  sheet.heading(1, sheet.words(title));
  const range = formatRanges(all.map(({ number }) => number));
  sheet.label(
    `Session ${id}`,
    sheet.words(agentName),
    sheet.words(project),
    `has turns ${range}`,
    parent && `subagent of ${parent}`,
  );
  if (siteUrl)
    sheet.add(`Link: ${hostedUrl(siteUrl, sessionUrl(id))} (for a place in it, add # and its address)`);
  return sheet;
}

export const readJournal = sessionTool({
  description:
    'What a session did, in short: outcome, open points, and work items with their files, tests, commits and decisions. Read this before its turns.',
  input: { session },
  async run(input, { open }) {
    const source = await open(input.session);
    const { tree } = source;
    const sheet = sheetFor(source);
    writeJournal(sheet, select(source, settle()).journal()!, true);
    if (tree.children.length > 0) sheet.heading(2, 'Subagents');
    sheet.list(tree.children.map((child) => `${child.session.id}: ${sheet.words(child.session.title)}`));
    return `${sheet}`;
  },
});

export const readTurns = sessionTool({
  description:
    'Read turns, steps or calls of a session as Markdown. A subagent is a session of its own: pass its id.',
  input: {
    session,
    turns: turns.describe(
      'Turns such as "1-3,7" or "5-", and addresses such as "t3-s2" or "t3-s2-c1". Default: all',
    ),
    view,
    scope,
  },
  async run(input, { open }) {
    const source = await open(input.session);
    const wanted =
      input.turns === undefined ? undefined : parsePlaces(input.turns, source.tree.session.turns);
    // The conversation holds no step but the last.
    const places = input.view === 'conversation' ? wanted?.map(({ turn }) => ({ turn, calls: [] })) : wanted;
    // Unlike in an export, the caller may read every turn, so summaries that mention other turns can stay.
    const whole = select(
      source,
      settle({ view: input.view, scope: input.scope, subagents: 'none', extras: [...EXTRAS] }),
    );
    const kept = places ? turnsAt(whole.session.turns, places) : whole.session.turns;
    const part = { ...whole, whole: whole.whole && !wanted, session: { ...whole.session, turns: kept } };
    refuseEmpty(part);
    const sheet = sheetFor(source);
    if (input.view === 'conversation') writeConversation(sheet, part, true);
    else writeTurns(sheet, part);
    return `${sheet}`;
  },
});

export const handoff = sessionTool({
  description:
    'What you need to carry on with a session’s work: its goal, the user’s corrections, commits, files, failed approaches, checks and what is left.',
  input: {
    session,
    budget: z.int().min(1).default(HANDOFF_BUDGET).describe('The most tokens that it may take'),
  },
  async run(input, { open }) {
    const { writeHandoff } = await import('../../analysis/handoff/handoff.ts');
    return writeHandoff(await open(input.session), input.budget);
  },
});

export const exportToFile = sessionTool({
  description:
    'Write a session, or some of its turns, to a new file in the export folder, and return its path.',
  writes: true,
  input: {
    session,
    format: z.enum(FORMATS).optional().describe('Default: markdown'),
    view,
    scope,
    turns,
    attempts: z.boolean().optional().describe('Keep failed model calls. Default: true'),
    subagents: z.enum(SUBAGENT_MODES).optional().describe('"files" writes a folder with an INDEX.md'),
    extras: z.array(z.enum(EXTRAS)).optional().describe('What the reasoning view shows beside the reasoning'),
  },
  async run({ session: reference, ...choices }, { open }, save) {
    const source = await open(reference);
    const bundle = await exportSession(source, { ...choices, turns: turnsNamed(choices.turns, source.tree) });
    const path = save(bundle);
    const tokens = bundle.files.reduce((sum, { content }) => sum + estimateTokens(content), 0);
    return `Wrote ${bundle.isFolder ? join(path, bundle.files[0].path) : path}\nThe export is about ${tokens} tokens.`;
  },
});

export const prepareReview = sessionTool({
  description:
    'Write a review pack for a session: its reasoning, and a REVIEW.md with a rubric, open points, a reading plan by line ranges and a prompt. Returns the folder and that REVIEW.md.',
  writes: true,
  input: {
    session,
    focus: z.string().max(4000).optional().describe('What the review should look at most'),
    window: z.int().min(1).default(DEFAULT_WINDOW).describe('The most turns to read at a time'),
    window_lines: z.int().min(1).default(DEFAULT_WINDOW_LINES).describe('The most lines to read at a time'),
    turns,
    scope,
  },
  async run({ session: reference, window_lines: windowLines, ...choices }, { open }, save) {
    const { reviewSession } = await import('../../analysis/export/review.ts');
    const source = await open(reference);
    const pack = reviewSession(source, {
      ...choices,
      windowLines,
      turns: turnsNamed(choices.turns, source.tree),
    });
    const folder = save(pack);
    return `${pack.files.map(({ path }) => `Wrote ${join(folder, path)}\n`).join('')}\n${pack.files[0].content}`;
  },
});
