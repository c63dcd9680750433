import { styleText } from 'node:util';
import { type Hit, openSearch, type Result, type SearchResponse } from '../../archive/search-index/search.ts';
import { isHosted } from '../../model/anchor.ts';
import { UserError } from '../../model/errors.ts';
import { correctionOf, namesOf } from '../../analysis/search/correction.ts';
import { FILTER_NAMES } from '../../analysis/search/filter-table.ts';
import { describeFallback, describeMistake } from '../../analysis/search/mistakes.ts';
import { mistakeIn } from '../../analysis/search/query.ts';
import type { Archive } from '../../archive/catalog/archive.ts';
import type { Job } from '../../archive/threads/job.ts';
import { type Snippet, splitAtMarks } from '../../analysis/search/snippet.ts';
import type { CliContext } from './context.ts';
import { printable, printJson } from './terminal.ts';

interface SearchCommandOptions {
  json?: boolean;
  limit: number;
  allHits?: boolean;
}

/** One argument is the query itself. Among several, one with a space is a phrase whose quotes the shell took. */
function queryOf(words: string[]): string {
  const filter = new RegExp(`^((?:${FILTER_NAMES.join('|')}):)?([^"]*\\s[^"]*)$`);
  return words.map((word) => (words.length > 1 ? word.replace(filter, '$1"$2"') : word)).join(' ');
}

const dim = (text: string): string => styleText('dim', printable(text));

const highlight = ({ snippet, marks }: Snippet): string =>
  splitAtMarks(printable(snippet), marks)
    .map((piece, index) => (index % 2 ? styleText(['bold', 'yellow'], piece) : piece))
    .join('');

const linkLines = (url: string, indent: string = ''): string[] => (isHosted(url) ? [indent + dim(url)] : []);

function resultLines({ id, url, title, project, person, startedAt, hits, missing }: Result): string[] {
  const day = startedAt === undefined ? undefined : new Date(startedAt).toISOString().slice(0, 10);
  const place = (hit: Hit): string =>
    [hit.id === id ? '' : `subagent ${hit.id}`, hit.anchor, hit.kind, hit.failed ? '(failed)' : '']
      .filter(Boolean)
      .join(' ');
  return [
    styleText('bold', printable(title)),
    dim([id, day, project, person].filter(Boolean).join('  ')),
    ...linkLines(url),
    ...(missing ? [dim(`Without: ${missing.join(' ')}`)] : []),
    ...hits.flatMap((hit) => [`  ${dim(`${place(hit)}:`)} ${highlight(hit)}`, ...linkLines(hit.url, '    ')]),
  ];
}

function format({ files, results }: SearchResponse): string {
  const fileLines = files.flatMap((file) => [
    `${dim('File')}  ${highlight(file)}  ${dim(file.project)}`,
    ...linkLines(file.url, '    '),
  ]);
  return [fileLines, ...results.map(resultLines)]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

/** A line to add to a notice, where a filter has a typo. */
export function didYouMean(words: string[], families: Archive['families']): string {
  const corrected = correctionOf(queryOf(words), namesOf(families));
  return corrected ? `\nDid you mean:   ${printable(corrected)}` : '';
}

/** The ids of the sessions that match exactly, and of their subagents. */
export async function sessionsFound(job: Job, archive: Archive, words: string[]): Promise<Set<string>> {
  const query = queryOf(words);
  const mistake = mistakeIn(query);
  if (mistake) throw new UserError(describeMistake(mistake, 'en'));
  const { results, fallback } = await openSearch(job, archive).search(query, { limit: Infinity });
  const found = new Set(fallback ? [] : results.map(({ id }) => id));
  return new Set(
    archive.families.flatMap(({ id, members }) => (found.has(id) ? members.map((member) => member.id) : [])),
  );
}

export async function runSearch(
  context: CliContext,
  words: string[],
  { json, ...options }: SearchCommandOptions,
): Promise<void> {
  const query = queryOf(words);
  if (query.trim() === '')
    throw new UserError('Give something to search for, such as a word or `is:failed`.');
  const { response, families } = await context.withArchive(async (archive, job) => {
    if (archive.families.length === 0) context.reporter.info(context.whyEmpty(archive));
    return { response: await openSearch(job, archive).search(query, options), families: archive.families };
  });
  if (json) return printJson({ schema: 'sessionbook.search/1', query, ...response });
  const { results, fallback } = response;
  if (results.length === 0 || fallback) {
    const hint = fallback === 'text' ? '' : didYouMean(words, families);
    const notice = fallback ? describeFallback(fallback, 'en') : `No results for: ${query}`;
    context.reporter.info(`${notice}${hint}${fallback ? '\n' : ''}`);
  }
  process.stdout.write(format(response));
  if (response.hasMore) context.reporter.info('\nThere are more. Narrow the query, or raise --limit.');
}
