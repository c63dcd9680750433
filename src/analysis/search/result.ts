// Reads as much of a candidate as it takes to tell whether it matches, and where.
import type { Candidate } from './candidates.ts';
import type { ResultSubject } from './format.ts';
import { type Finding, findIn, type Hit, hitOf, type Wanted } from './hits.ts';
import { rankFindings } from './ranking.ts';
import type { IndexReader } from './reader.ts';
import { mergeRanges, type Snippet, snippetOf } from './snippet.ts';
import { matchTerm, type Range } from './match.ts';
import { wordsAmong } from './terms.ts';
import { fold } from './words.ts';

/** A session with its subagents, or a note. */
export interface Result extends ResultSubject {
  titleMarks: Range[];
  /** How the first prompt starts, where only the title matched. */
  opening?: string;
  /** The best few; never empty. */
  hits: Hit[];
  /** Whether it may have hits besides these. */
  hasMore: boolean;
  /** For a partial match, the words that it lacks. */
  missing?: string[];
}

export interface FileHit extends Snippet {
  path: string;
  project: string;
  /** Its history, from the site root. */
  url: string;
}

export interface Verified {
  result: Result;
  score: number;
  /** Whether it has all the words in a row. */
  inARow: boolean;
  files: FileHit[];
  allHits(): Promise<Hit[]>;
}

const SHOWN_HITS = 3;
const MOST_READS_FOR_A_ROW = 4;

/** Changed files whose path has every term. */
function filesIn(findings: Finding[], { project = '' }: ResultSubject): FileHit[] {
  return findings.flatMap((finding) => {
    const { kind, text, path = text } = finding.passage;
    if (kind !== 'change' || finding.matches.length === 0 || !finding.matches.every(Boolean)) return [];
    const { snippet, marks } = hitOf(finding);
    return { path, project, url: `files/?${new URLSearchParams({ path, project })}`, snippet, marks };
  });
}

export async function verify(
  index: IndexReader,
  candidate: Candidate,
  wanted: Wanted,
): Promise<Verified | undefined> {
  const { terms } = wanted;
  const records = candidate.records();
  const missing = new Set(terms.keys());
  let findings: Finding[] = [];
  let subject: ResultSubject | undefined;
  let opening: string | undefined;
  let read = 0;
  const hasRow = (): boolean => findings.some(({ stretch }) => stretch?.isWhole);
  for (const { text, weights, inARow } of records) {
    const mayAdd =
      weights.some((weight, term) => weight > 0 && missing.has(term)) ||
      (inARow && read < MOST_READS_FOR_A_ROW && !hasRow());
    if (findings.length > 0 && !mayAdd) continue;
    const record = await index.text(text);
    subject = record.subject;
    findings = findings.concat(findIn(record, wanted));
    if (record.passages[0]?.kind === 'title')
      opening = record.passages.find(({ kind }) => kind === 'prompt' || kind === 'note')?.text;
    read++;
    for (const term of missing) if (findings.some(({ matches }) => matches[term])) missing.delete(term);
  }
  const lacking = terms.filter((_, term) => missing.has(term));
  const hasNoWord = lacking.length > 0 && lacking.length === wordsAmong(terms).length;
  if (!subject || findings.length === 0 || hasNoWord || lacking.some(({ optional }) => !optional))
    return undefined;

  const { best, distinct, score } = rankFindings(findings, terms);
  const title = { page: 0, kind: 'title', text: subject.title } as const;
  const titleMarks = mergeRanges(
    terms.flatMap((term) => matchTerm(term, title, fold(title.text))?.ranges ?? []),
  );
  const shown = terms.length > 0 || wanted.onlyFailed ? Math.min(SHOWN_HITS, distinct) : 1;
  const hits = best.slice(0, shown).map(hitOf);
  const context = opening && hits[0]?.kind === 'title' && { opening: snippetOf(opening, []).snippet };
  return {
    result: {
      ...subject,
      titleMarks,
      ...context,
      hits,
      hasMore: best.length > hits.length || read < records.length,
      ...(lacking.length > 0 && { missing: lacking.map(({ source }) => source) }),
    },
    score: candidate.rarities.reduce((sum, rarity, term) => sum + (missing.has(term) ? 0 : rarity), score),
    files: filesIn(findings, subject),
    inARow: hasRow(),
    async allHits(): Promise<Hit[]> {
      const all: Finding[][] = [];
      for (const { text } of records) all.push(findIn(await index.text(text), wanted));
      return rankFindings(all.flat(), terms).best.map(hitOf);
    },
  };
}
