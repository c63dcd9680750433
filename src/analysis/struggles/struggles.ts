// Snags of one cause across sessions, and which of them are worth a lead's time.
import { sumKnown, sumOf } from '../../model/sum.ts';
import { roundedCost } from '../cost/spend.ts';
import { append } from '../journal/work.ts';
import type { LedgerEntry, LedgerSession } from '../report/ledger.ts';
import { errorKey, withoutParticulars } from './message.ts';
import type { Remedy, Snag, SnagKind } from './snag.ts';

export interface Encounter {
  session: LedgerSession;
  day: string;
  snag: Snag;
}

export interface Fix {
  remedy: Remedy;
  /** How many of the times that the error passed it came before. */
  times: number;
  of: number;
}

export interface Struggle {
  kind: SnagKind;
  key: string;
  message: string;
  /** The commands or tools that failed. */
  subject?: string;
  /** Newest first. */
  hits: Encounter[];
  sessions: LedgerSession[];
  agents: string[];
  calls: number;
  ms?: number;
  costUsd?: number;
  /** What came before the next success more than once, and more often than not. */
  fix?: Fix;
}

function commonest<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const groups = [...Map.groupBy(items, keyOf).values()];
  return groups.reduce((best, group) => (group.length > best.length ? group : best), []);
}

/** Commands are alike by their first words, so that `go generate` and `go generate ./...` are one remedy. */
const remedyKey = ([action, subject]: Remedy): string =>
  `${action} ${action === 'edit' ? subject : withoutParticulars(subject).replace(/ (?:-|<|\.)\S*/g, '')}`;

function cureOf(snags: Snag[]): Fix | undefined {
  const passed = snags.filter(({ passedAt }) => passedAt);
  const remedies = passed.flatMap((snag) => [
    ...new Map(snag.remedies?.map((each) => [remedyKey(each), each])).values(),
  ]);
  const alike = commonest(remedies, remedyKey);
  const [remedy] = commonest(alike, ([, subject]) => subject);
  return remedy && { remedy, times: alike.length, of: passed.length };
}

const sessionsOf = (hits: Encounter[]): LedgerSession[] => [
  ...new Map(hits.map(({ session }) => [session.id, session])).values(),
];
const callsOf = (hits: Encounter[]): number => sumOf(hits, ({ snag }) => snag.places.length);

function struggleOf(alike: Encounter[]): Struggle {
  const hits = alike.toSorted(
    (a, b) => Number(a.day < b.day) - Number(a.day > b.day) || a.session.id.localeCompare(b.session.id),
  );
  const snags = hits.map(({ snag }) => snag);
  const { kind, key, message } = snags[0] as Snag;
  const isFailure = kind === 'error' || kind === 'loop';
  const sessions = sessionsOf(hits);
  const cure = cureOf(snags);
  return {
    kind:
      isFailure && sessions.length > 1 ? 'error' : (snags.find((snag) => snag.kind === 'loop')?.kind ?? kind),
    key,
    message:
      isFailure && snags.some((snag) => snag.message !== message) ? withoutParticulars(message) : message,
    subject:
      [...new Set(snags.flatMap(({ subject }) => subject?.split(', ') ?? []))].sort().join(', ') || undefined,
    hits,
    sessions,
    agents: [...new Set(sessions.map(({ agentName }) => agentName))].sort(),
    calls: callsOf(hits),
    ms: sumKnown(snags, ({ ms }) => ms),
    costUsd: roundedCost(sumKnown(snags, ({ costUsd }) => costUsd)),
    fix: cure && cure.times > 1 && cure.times > cure.of / 2 ? cure : undefined,
  };
}

const standsAlone = ({ snag }: Encounter): boolean => snag.kind === 'loop' || snag.kind === 'churn';

/** A failure that an edit mended is the work itself. Trouble must have come back in some other way. */
function isWorthTelling({ kind, hits, sessions, calls, fix }: Struggle): boolean {
  if (hits.some(standsAlone) || (fix && fix.remedy[0] !== 'edit')) return true;
  // One person's second no is steering.
  if (kind === 'denial') return sessions.length > 1 || calls > 2;
  const unmended = hits.filter(({ snag }) => !snag.edited);
  return callsOf(unmended) > 1 && 2 * sessionsOf(unmended).length >= sessions.length;
}

function hitsByCause(entries: LedgerEntry[]): Encounter[][] {
  const hits = new Map<string, Encounter[]>();
  for (const { session, day, snags } of entries)
    for (const snag of snags) append(hits, snag.key, { session, day, snag });
  return [...hits.values()];
}

const byCost = (a: Struggle, b: Struggle): number =>
  (b.costUsd ?? 0) - (a.costUsd ?? 0) ||
  (b.ms ?? 0) - (a.ms ?? 0) ||
  b.calls - a.calls ||
  a.key.localeCompare(b.key);

/** The costliest first. */
export const strugglesOf = (entries: LedgerEntry[]): Struggle[] =>
  hitsByCause(entries)
    .filter((hits) => callsOf(hits) > 1 || hits.some(standsAlone))
    .map(struggleOf)
    .filter(isWorthTelling)
    .sort(byCost);

/** Part of a message must have so many characters to stand for it. */
const SHORTEST_PART = 12;

/** Earlier failures with an error that `text` holds, or is a part of, however seldom they came. */
export function failuresLike(entries: LedgerEntry[], text: string): Struggle[] {
  const keys = text.split('\n').flatMap((line) => errorKey(line.trim()) ?? []);
  const holds = (whole: string, part: string): boolean =>
    whole === part || (part.length >= SHORTEST_PART && whole.includes(part));
  const isLike = ({ snag }: Encounter): boolean =>
    snag.subject !== undefined && keys.some((key) => holds(key, snag.key) || holds(snag.key, key));
  return hitsByCause(entries)
    .filter(([first]) => first && isLike(first))
    .map(struggleOf)
    .sort((a, b) => Number(keys.includes(b.key)) - Number(keys.includes(a.key)) || b.calls - a.calls);
}
