// The tools that lead to a session.
import { z } from 'zod';
import { findFiles, indexFiles } from '../../analysis/digest/file-index.ts';
import { type FileEvent, fileHistory } from '../../analysis/digest/history.ts';
import { address, counted } from '../../analysis/export/formats/journal.ts';
import { dayOf, describeSession } from '../../analysis/export/llms.ts';
import { explanationOf } from '../../analysis/journal/explanation.ts';
import { type Archive, loadSession } from '../../archive/catalog/archive.ts';
import { AGENTS } from '../../model/agents.ts';
import { hostedUrl, isHosted } from '../../model/anchor.ts';
import type { Turn } from '../../model/turn.ts';
import { oneLine } from '../../model/conversation.ts';
import { outcomeSchema } from '../../model/journal.ts';
import { correctionOf, namesOf } from '../../analysis/search/correction.ts';
import { FILTER_NAMES, FILTERS } from '../../analysis/search/filter-table.ts';
import { describeFallback } from '../../analysis/search/mistakes.ts';
import { tool } from './tool.ts';

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');

const linkTo = (url: string): string => (isHosted(url) ? ` ${url}` : '');

const holds = (text: string | undefined, part: string | undefined): boolean =>
  !part || (text ?? '').toLowerCase().includes(part.toLowerCase());

export const listSessions = tool({
  description: 'List past coding-agent sessions, newest first, with their ids, titles and outcomes.',
  input: {
    title: z.string().optional().describe('A part of the title'),
    person: z.string().optional(),
    agent: z
      .string()
      .optional()
      .describe(`One of: ${AGENTS.join(', ')}`),
    outcome: outcomeSchema.optional(),
    after: z.iso.date().optional().describe('Started on or after this day (UTC)'),
    limit: z.int().min(1).default(30),
  },
  async run({ title, person, agent, outcome, after, limit }, shelf) {
    const found = (await shelf.digests())
      .flatMap(({ summary, listed }) => (listed ? [summary] : []))
      .filter(
        (each) =>
          holds(each.title, title) &&
          holds(each.person, person) &&
          holds(`${each.agent} ${each.agentName}`, agent),
      )
      .filter(
        (each) =>
          (!outcome || each.outcome === outcome) && (!after || (each.startedAt ?? 0) >= Date.parse(after)),
      )
      .sort((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0));
    const more = found.length > limit ? ` These are the latest ${limit}; raise limit for more.` : '';
    return [
      `${counted(found.length, 'session')} in ${shelf.project ?? 'all projects'}.${more}`,
      ...found
        .slice(0, limit)
        .map(
          (each) =>
            `- ${each.id}: ${each.title} (${describeSession(each)})${linkTo(hostedUrl(shelf.archive.workspace.settings.url, each.url))}`,
        ),
    ].join('\n');
  },
});

export const searchSessions = tool({
  description:
    'Search past sessions: prompts, answers, reasoning, commands, output, paths and diffs. Each hit has an address such as t3-s2-c1 (turn 3, step 2, call 1); read it with read_turns.',
  input: {
    query: z
      .string()
      .trim()
      .min(1)
      .max(1000)
      .describe(
        `Words and "phrases". If no session has them all, you get the best partial matches. Filters, such as: ${FILTER_NAMES.map((name) => `${name}:${FILTERS[name].example}`).join(' ')}`,
      ),
    limit: z.int().min(1).max(200).default(10).describe('Sessions'),
  },
  async run({ query, limit }, shelf) {
    const { results, hasMore, fallback } = await shelf.search(query, limit);
    const corrected = correctionOf(query, namesOf(shelf.archive.families));
    if (results.length === 0) {
      const advice = corrected ? `Did you mean: ${corrected}` : 'Try fewer words or filters.';
      return `No results in ${shelf.project ?? 'any project'}. ${advice}`;
    }
    const blocks = results.map(({ type, id, url, title, startedAt, project, person, hits, missing }) =>
      [
        `${type === 'note' ? 'Note' : 'Session'} ${id}: ${title} (${joined(dayOf(startedAt), project, person)})${linkTo(url)}`,
        ...(missing ? [`Without: ${missing.join(' ')}`] : []),
        ...hits.map((hit) => {
          const place = address({
            anchor: hit.anchor ?? 'start',
            session: hit.id === id ? undefined : hit.id,
          });
          return `- ${joined(place, hit.kind, hit.failed && 'failed')}: ${oneLine(hit.snippet, 400)}${linkTo(hit.url)}`;
        }),
      ].join('\n'),
    );
    if (fallback === 'partial' && corrected) blocks.unshift(`Did you mean: ${corrected}`);
    if (fallback) blocks.unshift(describeFallback(fallback, 'en'));
    return [...blocks, ...(hasMore ? ['There are more. Narrow the query, or raise limit.'] : [])].join(
      '\n\n',
    );
  },
});

const KINDS: Record<FileEvent['kind'], string | undefined> = {
  change: undefined,
  inferred: 'inferred from a shell command',
  failed: 'failed, not applied',
  read: 'read',
};

/** An explanation is read from its session, so only so many sessions give theirs in one answer. */
const MOST_EXPLAINED = 40;

function explainer(archive: Archive): (event: FileEvent) => string | undefined {
  const opened = new Map<string, Turn[]>();
  return ({ kind, call }) => {
    if (kind === 'read') return undefined;
    if (!opened.has(call.session) && opened.size < MOST_EXPLAINED)
      opened.set(call.session, loadSession(archive, call.session).session.turns);
    return explanationOf(opened.get(call.session) ?? [], call.anchor);
  };
}

function eventLines(event: FileEvent, explanation: string | undefined, site: string | undefined): string {
  const { kind, action, added, removed, time, session, call, request, nextTest } = event;
  const place = ({ anchor, session: id }: FileEvent['call']): string =>
    address({ anchor, session: id === session.id ? undefined : id });
  return [
    `- ${joined(dayOf(time), session.person, action, KINDS[kind] ?? `+${added} −${removed}`)}: session ${session.id}, ${place(call)}${linkTo(hostedUrl(site, call.url))}`,
    `  Asked in ${request.anchor}: ${request.text || session.title}`,
    ...(explanation ? [`  Why: ${explanation}`] : []),
    ...(nextTest ? [`  Next test: ${nextTest.result} (${nextTest.command}; ${place(nextTest)})`] : []),
  ].join('\n');
}

const MOST_FILES = 5;
const MOST_NAMES = 50;

export const getFileHistory = tool({
  description:
    'Which sessions changed a file, and why: each change, newest first, with the request behind it, the agent’s explanation and the next test result. For a diff, pass its address to read_turns.',
  input: {
    path: z.string().trim().min(1).describe('A path, or any part of one'),
    include_reads: z.boolean().default(false).describe('Also list reads and failed edits'),
  },
  async run({ path, include_reads }, shelf) {
    const digests = await shelf.digests();
    const found = findFiles(indexFiles(digests), path);
    const exact = found.filter((file) => file.path === path);
    const files = exact.length > 0 ? exact : found;
    if (files.length === 0)
      return `No session in ${shelf.project ?? 'any project'} touched such a file. Try a shorter part of the path.`;
    const explain = explainer(shelf.archive);
    const histories = files.slice(0, MOST_FILES).map((file) => {
      const events = fileHistory(digests, file.project, file.path);
      const shown = events.filter(({ kind }) => include_reads || kind === 'change' || kind === 'inferred');
      const inferred = events.filter(({ kind }) => kind === 'inferred').length;
      const counts = joined(
        counted(file.changes, 'change'),
        inferred > 0 && `${inferred} inferred`,
        events.length > shown.length && `${events.length - shown.length} more with include_reads`,
      );
      return [
        `## ${file.path} (${joined(file.project, counts)})`,
        ...shown.map((event) => eventLines(event, explain(event), shelf.archive.workspace.settings.url)),
      ].join('\n');
    });
    const others = files.slice(MOST_FILES).map((file) => `- ${file.path}`);
    if (others.length > 0)
      histories.push(
        [
          `## ${counted(others.length, 'more file')}: give more of the path`,
          ...others.slice(0, MOST_NAMES),
        ].join('\n'),
      );
    return histories.join('\n\n');
  },
});
