// Every piece of a session's text that came from a log, with the means to replace it.
import { callAnchor, stepAnchor, turnAnchor } from '../../model/anchor.ts';
import type { Session } from '../../model/session.ts';
import { type TextOrigin, placeOf, prints } from './places.ts';

export interface Slot {
  text: string;
  /** The name that the text is the value of. */
  field: string;
  /** `argument` is a value in a tool's input, whose field the log named; `diff` has a sign on each line. */
  form: 'text' | 'argument' | 'keys' | 'diff';
  place?: TextOrigin;
  /** The output of a command or of a tool such as an MCP server's. */
  isPrinted?: boolean;
  session: string;
  /** Empty in the session's header. */
  anchor: string;
  write(text: string): void;
}

type Holder = Record<string, unknown>;

/** Fields that hold enums, ids, hashes and numbers, or that no log filled. */
const STRUCTURAL = new Set(
  `id sourceId uid agent parent parentCall children forkedFrom subagent subagents job media type kind
  status outcome action followUp end from delivery language stream usage person topic absorbs`.split(/\s+/),
);

interface Visit {
  holder: Holder;
  /** The field that holds it, or holds the array that it is in. */
  field: string;
  /** Inside a tool's input or the unknown events, where the log chose the keys too. */
  free: boolean;
  /** The file that it shows a part of. */
  file?: string;
  anchor: string;
}

function anchorOf({ holder, field, free, anchor }: Visit): string {
  if (free || typeof holder.number !== 'number') return anchor;
  const part = { number: holder.number };
  if (field === 'turns') return turnAnchor(part);
  return holder.type === 'step'
    ? stepAnchor({ number: Number(anchor.slice(1)) }, part)
    : callAnchor(anchor, part);
}

/** Undoes the joining of `parts` by line breaks. Masking keeps every line. */
function splitLike(parts: string[], text: string): string[] {
  const lines = text.split('\n');
  let next = 0;
  return parts.map((part) => lines.slice(next, (next += part.split('\n').length)).join('\n'));
}

/** Neighbouring texts as lines of one, since a key may be spread over them. */
function joinedSlot(parts: Slot[]): Slot {
  const { field, form, place, session, anchor } = parts[0]!;
  return {
    field,
    form,
    place,
    session,
    anchor,
    text: parts.map((part) => part.text).join('\n'),
    write(text) {
      const texts = parts.map((part) => part.text);
      splitLike(texts, text).forEach((masked, index) => parts[index]!.write(masked));
    },
  };
}

/** Keeps the order of keys, and both values where two keys are masked alike. */
function renameKeys(holder: Holder, keys: string[]): void {
  const entries = Object.entries(holder);
  const uses = new Map<string, number>();
  for (const [key] of entries) delete holder[key];
  entries.forEach(([, value], index) => {
    let key = keys[index]!;
    while (Object.hasOwn(holder, key)) {
      uses.set(keys[index]!, (uses.get(keys[index]!) ?? 1) + 1);
      key = `${keys[index]} (${uses.get(keys[index]!)})`;
    }
    Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
  });
}

/** A class, because a closure for each of a session's many texts is slow. */
class FieldSlot implements Slot {
  text: string;
  field: string;
  form: Slot['form'];
  place: TextOrigin | undefined;
  isPrinted: boolean;
  session: string;
  anchor: string;
  readonly #owner: Holder;
  readonly #key: string;

  constructor(
    owner: Holder,
    key: string,
    field: string,
    form: Slot['form'],
    session: string,
    anchor: string,
    file?: string,
  ) {
    this.text = String(owner[key]);
    this.field = field;
    this.form = form;
    this.place =
      form === 'argument' ? undefined : placeOf(owner, Array.isArray(owner) ? field : key, this.text, file);
    this.isPrinted = form !== 'argument' && key === 'output' && prints(owner);
    this.session = session;
    this.anchor = anchor;
    this.#owner = owner;
    this.#key = key;
  }

  write(text: string): void {
    this.#owner[this.#key] = text;
  }
}

/** Write each slot at most once, and those with keys after all others. */
export function slotsOf(session: Session): Slot[] {
  const slots: Slot[] = [];
  const visits: Visit[] = [{ holder: session, field: '', free: false, anchor: '' }];
  for (const visit of visits) {
    const { holder, free } = visit;
    const anchor = anchorOf(visit);
    const file = !free && typeof holder.path === 'string' ? holder.path : visit.file;
    const isList = Array.isArray(holder);
    if (isList && !free && holder.every((item) => typeof item === 'object' && item !== null)) {
      for (const item of holder) visits.push({ holder: item, field: visit.field, anchor, free, file });
      continue;
    }
    const keys = Object.keys(holder);
    const listed: Slot[] = [];
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      const value = holder[key];
      if (!free && (!value || typeof value === 'number' || STRUCTURAL.has(key))) continue;
      const field = isList ? visit.field : key;
      if (typeof value === 'string' || (free && typeof value === 'number' && /pass/i.test(key))) {
        if (value === '') continue;
        const form = free ? 'argument' : visit.field === 'hunks' ? 'diff' : 'text';
        const name = free ? nameOf(holder, key, index, field) : field;
        (isList && name === field ? listed : slots).push(
          new FieldSlot(holder, key, name, form, session.id, anchor, file),
        );
      } else if (!free && key === 'hits' && Array.isArray(value)) {
        const hits = value as Holder[];
        const texts = hits
          .filter((hit) => hit.text !== undefined)
          .map((hit) => new FieldSlot(hit, 'text', key, 'text', session.id, anchor, String(hit.path)));
        for (const hit of hits) slots.push(new FieldSlot(hit, 'path', key, 'text', session.id, anchor));
        for (const alike of Map.groupBy(texts, ({ place }) => place).values()) slots.push(joinedSlot(alike));
      } else if (typeof value === 'object' && value !== null) {
        visits.push({
          holder: value as Holder,
          field,
          anchor,
          file,
          free: free || key === 'input' || key === 'unknown',
        });
      }
    }
    if (listed.length > 0) slots.push(joinedSlot(listed));
    if (free && !isList && keys.length > 0) {
      const write = (text: string): void => renameKeys(holder, splitLike(keys, text));
      slots.push({ text: keys.join('\n'), field: 'input', form: 'keys', session: session.id, anchor, write });
    }
  }
  return slots;
}

/** An argument is also named by the flag before it, the `name` beside a `value`, or the field it is typed into. */
function nameOf(holder: Holder, key: string, index: number, field: string): string {
  if (Array.isArray(holder)) {
    const flag: unknown = holder[index - 1];
    const isFlagged = typeof flag === 'string' && /^--[\w-]+$/.test(flag) && !holder[index].startsWith('-');
    return isFlagged ? flag : field;
  }
  const target = (key === 'text' || key === 'value') && (holder.element ?? holder.selector);
  if (typeof target === 'string' && /password/i.test(target)) return 'password';
  const name = key === 'value' && (holder.name ?? holder.key);
  return typeof name === 'string' ? name : field;
}
