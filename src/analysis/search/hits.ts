// Finds the terms in a record's real text. The index only suggests records; this decides.
import type { Kind, Page, Passage, TextRecord } from './format.ts';
import { longestStretch, type WordStretch } from './neighbours.ts';
import { pathSnippet, type Snippet, snippetOf } from './snippet.ts';
import { type Match, matchTerm, type Range } from './match.ts';
import type { Term } from './terms.ts';
import { fold } from './words.ts';

export interface Hit extends Snippet {
  /** The session that shows it, which may be a subagent of the result's; or the note's slug. */
  id: string;
  title: string;
  /** A turn, step or call. Absent for a title or a note. */
  anchor?: string;
  /** From the site root, with the words to mark. */
  url: string;
  kind: Kind;
  failed: boolean;
}

export interface Wanted {
  terms: Term[];
  onlyFailed: boolean;
}

/** A passage and, for each term, its match. */
export interface Finding {
  page: Page;
  passage: Passage;
  matches: (Match | undefined)[];
  stretch?: WordStretch;
}

function isEligible({ failed, kind }: Passage, { terms, onlyFailed }: Wanted): boolean {
  if (terms.length === 0) return onlyFailed ? failed === 'here' : kind === 'prompt' || kind === 'title';
  return !onlyFailed || failed === 'here' || (failed === 'session' && kind !== 'command');
}

export function findIn({ pages, passages }: TextRecord, wanted: Wanted): Finding[] {
  return passages.flatMap((passage) => {
    if (!isEligible(passage, wanted)) return [];
    const text = fold(passage.text);
    const matches = wanted.terms.map((term) => matchTerm(term, passage, text));
    if (matches.length > 0 && !matches.some(Boolean)) return [];
    const stretch = longestStretch(wanted.terms, matches, text);
    return { page: pages[passage.page] as Page, passage, matches, stretch };
  });
}

const MOST_MARKED_WORDS = 12;
/** Of each term, among which a snippet's place is chosen. */
const MOST_RANGES = 50;
const MARKDOWN_KINDS = new Set<Kind>(['answer', 'reasoning', 'plan', 'task', 'summary']);

export function hitOf({ page, passage, matches, stretch }: Finding): Hit {
  const { anchor, kind, text, path = text } = passage;
  const byTerm = matches.map((match) => match?.ranges ?? []);
  const isInStretch = ([start, end]: Range): boolean =>
    stretch !== undefined && start >= stretch.range[0] && end <= stretch.range[1];
  // Words inside the marked stretch are not marked again elsewhere: each stray "or" would distract.
  const apart = byTerm.filter((each) => !each.some(isInStretch)).map((each) => each.slice(0, MOST_RANGES));
  const ranges = stretch ? [[stretch.range], ...apart] : apart;
  const hidden = text.length - path.length;
  const shown = passage.path
    ? pathSnippet(text, hidden, ranges.flat())
    : snippetOf(text, ranges, MARKDOWN_KINDS.has(kind), stretch?.range[0]);
  const matched = ranges.flatMap(([first]) =>
    first ? text.slice(Math.max(first[0], hidden), first[1]).split(/\s+/) : [],
  );
  const words = matched.slice(0, MOST_MARKED_WORDS).join(' ');
  const query = words && `?${new URLSearchParams({ mark: words })}`;
  const url = page.url + query + (anchor ? `#${anchor}` : '');
  return { id: page.id, title: page.title, anchor, url, kind, failed: passage.failed === 'here', ...shown };
}
