// Turns grouped by the purpose they serve.
import type { ItemSummary } from '../../model/journal.ts';
import { keywordsOf } from './prose.ts';
import { onlyThanks, opensWithAnswer, setsTask } from '../../model/requests.ts';
import { subjectOf } from './subject.ts';
import type { TurnNotes } from './turn.ts';

export interface Group {
  turns: [TurnNotes, ...TurnNotes[]];
  summary?: ItemSummary;
}

/** How far back a request may look for its subject, which keeps the grouping linear. */
const RECENT_GROUPS = 30;
const RECENT_ASIDES = 3;
const SHORT_REPLY = 80;

/** Only when the model's groups hold exactly these turns: otherwise their text may tell of others. */
export function groupsByModel(turns: TurnNotes[], items: ItemSummary[] | undefined): Group[] | undefined {
  if (!items) return undefined;
  const left = new Map(turns.map((notes) => [notes.turn.number, notes]));
  const groups: Group[] = [];
  for (const summary of items) {
    const [first, ...rest] = summary.turns.flatMap((number) => left.get(number) ?? []);
    if (!first || rest.length + 1 < summary.turns.length) return undefined;
    for (const number of summary.turns) left.delete(number);
    groups.push({ turns: [first, ...rest], summary });
  }
  return groupsByRules([...left.values()], groups);
}

/** `groups` may already hold some of the session's turns. */
export function groupsByRules(turns: TurnNotes[], groups: Group[] = []): Group[] {
  const byTurn = new Map<number, [TurnNotes, Group]>();
  for (const group of groups) for (const notes of group.turns) byTurn.set(notes.turn.number, [notes, group]);
  const byFile = new Map<string, Group>();
  let lastEdited: Group | undefined;
  let lastCommitted: Group | undefined;
  for (const notes of turns) {
    const before = byTurn.get(notes.turn.number - 1);
    const commits = notes.record.commits.length > 0;
    // A commit takes the latest edits, and a push or merge the latest commits.
    const shipped =
      !commits && notes.record.deliveries.length > 0 ? (lastCommitted ?? lastEdited) : lastEdited;
    let group =
      (shipsOnly(notes) ? shipped : undefined) ??
      (before && sequelTo(notes, ...before, groups)) ??
      sameSubject(notes, groups, byFile);
    if (group) group.turns.push(notes);
    else groups.push((group = { turns: [notes] }));
    byTurn.set(notes.turn.number, [notes, group]);
    for (const { path } of notes.edits) byFile.set(path, group);
    if (notes.edits.length > 0) lastEdited = group;
    if (commits) lastCommitted = group;
  }
  for (const { turns: members } of groups) members.sort((a, b) => a.turn.number - b.turn.number);
  return groups.sort((a, b) => a.turns[0].turn.number - b.turns[0].turn.number);
}

/** A turn that commits or publishes what earlier turns changed. */
export const shipsOnly = ({ edits, record }: TurnNotes): boolean =>
  edits.length === 0 && record.phases.some(({ phase }) => phase === 'ship');

function sequelTo(notes: TurnNotes, before: TurnNotes, current: Group, groups: Group[]): Group | undefined {
  const { link, record, turn, engaged } = notes;
  if (link === 'return') return undefined;
  if (link === 'continue') return before.waits ? current : (setAside(current, groups) ?? current);
  const unprompted = !turn.entries.some(({ type }) => type === 'prompt') && record.request === '';
  const retried = record.request !== '' && record.request === before.record.request;
  const opensSession = current.turns.length === 1 && !before.engaged;
  if (link === 'assent' || !engaged || unprompted || retried || opensSession) return current;
  // Whoever stops the agent to ask for something else gets an answer to that, and none to the first request.
  if (before.turn.end === 'interrupted') return corrects(notes, before) ? current : undefined;
  if (addsWork(notes, before)) return undefined;
  return link || repliesTo(notes, before) || reviews(notes, before) ? current : undefined;
}

/** "Also…" after delivered work asks for more, with a result of its own. */
const addsWork = ({ link, edits }: TurnNotes, before: TurnNotes): boolean =>
  link === 'addition' && !before.waits && before.edits.length > 0 && edits.length > 0;

const reviews = ({ record }: TurnNotes, before: TurnNotes): boolean =>
  record.phases[0]?.phase === 'review' && before.edits.length > 0;

/** People stop the agent, or refuse a call, in order to say how to go about the same thing instead. */
function corrects({ record, link, acts }: TurnNotes, before: TurnNotes): boolean {
  const refused = before.acts.at(-1)?.call.status === 'denied';
  if (setsTask(record.request) || !(refused || link)) return false;
  const tried = new Set(
    before.acts.filter(({ call }) => call.status === 'denied' || call.card.kind !== 'read').map(subjectOf),
  );
  if ((refused && link) || acts.some((act) => tried.has(subjectOf(act)))) return true;
  return shared(keywordsOf(record.request), [before.record.request, ...(refused ? tried : [])].join(' ')) > 0;
}

export function repliesTo(notes: TurnNotes, { asks, waits, turn }: TurnNotes): boolean {
  const { request } = notes.record;
  // A rewind took the question back.
  if (turn.abandoned && !notes.turn.abandoned) return false;
  if (!asks || !notes.engaged || request === '' || notes.link === 'return') return false;
  if (!waits) return (notes.link === 'assent' || opensWithAnswer(request)) && !onlyThanks(request);
  const isShort = request.length <= SHORT_REPLY && !setsTask(request);
  return notes.link !== undefined || isShort || shared(keywordsOf(request), asks.question) > 0;
}

/** The unfinished work that side questions broke into, which is what a bare "continue" means. */
function setAside(current: Group, groups: Group[]): Group | undefined {
  if (current !== groups.at(-1)) return undefined;
  for (const { turns } of groups.slice(-RECENT_ASIDES - 1).reverse()) {
    const { record } = turns.at(-1) ?? turns[0];
    const unfinished =
      record.end !== 'completed' || record.todos?.items.some(({ status }) => status !== 'done');
    if (unfinished) return groups.findLast((group) => group.turns === turns);
    if (turns.length > RECENT_ASIDES || turns.some(({ edits }) => edits.length > 0)) return undefined;
  }
  return undefined;
}

/** An earlier item that the request names, or whose files and subject it shares. */
function sameSubject(notes: TurnNotes, groups: Group[], byFile: Map<string, Group>): Group | undefined {
  const { link, edits, record } = notes;
  const goalOf = (group: Group): string => group.turns[0].record.request;
  if (link === 'return') {
    const words = keywordsOf(record.request);
    const scored = groups
      .slice(-RECENT_GROUPS)
      .map((group) => ({ group, score: shared(words, goalOf(group)) }));
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => a.score - b.score)
      .at(-1)?.group;
  }
  const owner = edits.map(({ path }) => byFile.get(path)).find((group) => group);
  if (!owner || edits.filter(({ path }) => byFile.get(path) === owner).length * 2 < edits.length)
    return undefined;
  const words = keywordsOf(record.request);
  return shared(words, goalOf(owner)) >= Math.max(1, words.size / 4) ? owner : undefined;
}

const shared = (words: Set<string>, text: string): number =>
  [...keywordsOf(text)].filter((word) => words.has(word)).length;
