// Runs the rules over the texts of one family until nothing is left to mask.
import { type Delegating, findersFor, isHarmless } from './by-place.ts';
import { chunkFinder } from './chunks.ts';
import { cuedFinder } from './cues.ts';
import { KnownValues } from './known.ts';
import { applyMasks, type Masked } from './masking.ts';
import { assignmentRule, findInField } from './rules/assignments.ts';
import { CALL_RULES } from './rules/calls.ts';
import { COLUMN_RULES, findChineseTables } from './rules/columns.ts';
import { COMMAND_RULES } from './rules/commands.ts';
import { CONTEXT_RULES } from './rules/contexts.ts';
import { customRules, namedPatterns, WORD } from './rules/custom.ts';
import { homeRule, ownHomeFinders, userFinder, userOf } from './rules/homes.ts';
import { introducedRule } from './rules/introduced.ts';
import { kubernetesRule } from './rules/kubernetes.ts';
import { nearbyRule } from './rules/nearby.ts';
import { findNumbers, PERSONAL_KINDS } from './rules/personal.ts';
import { phraseRule } from './rules/phrases.ts';
import { PRIVATE_KEY, PRIVATE_KEY_RULES } from './rules/private-keys.ts';
import { findSigned, SIGNED_RULES } from './rules/signed.ts';
import { TOKEN_KINDS, tokenRule } from './rules/tokens.ts';
import type { RedactSettings } from './settings.ts';
import type { Slot } from './slots.ts';
import type { Finder, Span } from './span.ts';
import { findInVisible } from './visible.ts';

const CUED_RULES = [
  ...PRIVATE_KEY_RULES,
  homeRule,
  ...CONTEXT_RULES,
  ...COMMAND_RULES,
  assignmentRule,
  nearbyRule,
  ...CALL_RULES,
  ...COLUMN_RULES,
  kubernetesRule,
  phraseRule,
];
const findCued = cuedFinder(CUED_RULES);
const findInChunks = chunkFinder([tokenRule, introducedRule]);

export const BUILT_IN_KINDS = [
  ...new Set([
    ...TOKEN_KINDS,
    ...PERSONAL_KINDS,
    ...CUED_RULES.flatMap(({ kinds }) => kinds),
    ...SIGNED_RULES.map(({ kind }) => kind),
  ]),
];

/** Masking can expose another match beside it, so the rules run again. Real text needs fewer rounds than this. */
const MAX_ROUNDS = 8;
const SHORT_TEXT = 100;

export interface Change {
  slot: Slot;
  /** The slot's text after this change. */
  text: string;
  masked: Masked[];
}

/** Changes the `text` of `slots`. A slot's last change is final. */
export type RedactionEngine = (slots: Slot[], delegating?: Delegating) => Change[];

const allOf =
  (finders: Finder[]): Finder =>
  (text, spans) => {
    for (const find of finders) find(text, spans);
  };

export function createEngine(
  settings: RedactSettings,
  isAllowed: (value: string) => boolean,
  home: string,
): RedactionEngine {
  const ownHome = ownHomeFinders(home);
  const custom = customRules(settings);
  const kinds = new Set([...BUILT_IN_KINDS, WORD, ...custom.map(({ kind }) => kind)]);
  const anchorsLines = namedPatterns(settings).some(({ pattern }) => /(?<!\[)\^/.test(pattern));

  function spansOf(find: Finder, { text, form }: Slot): Span[] {
    const spans: Span[] = [];
    find(text, spans);
    findInVisible(find, text, form === 'diff' && anchorsLines, spans);
    return spans;
  }

  /** Half of all texts repeat: names of tools and arguments, paths, and inputs that a card shows again. */
  function rememberingSpansOf(find: Finder): (slot: Slot) => Span[] {
    const seen = new Map<string | number, { text: string; spans: Span[] }>();
    return (slot) => {
      const { text, form } = slot;
      if (form === 'diff') return spansOf(find, slot);
      // Hashing a long text would cost more than its repeats save.
      const key = text.length > SHORT_TEXT ? text.length : text;
      let entry = seen.get(key);
      if (entry?.text !== text) seen.set(key, (entry = { text, spans: spansOf(find, slot) }));
      return entry.spans.slice();
    };
  }

  function recognise(slot: Slot, spans: Span[], known: KnownValues, delegating: Delegating): Span[] {
    if (slot.form === 'argument') findInArgument(slot, spans);
    if (slot.place || slot.isPrinted)
      for (const find of findersFor(slot)) for (const span of spansOf(find, slot)) spans.push(span);
    if (spans.length === 0) return spans;
    const secrets = spans.filter((span) => !isHarmless(span, slot, delegating) && !isAllowed(span.value));
    secrets.sort((a, b) => Number(a.guessed ?? false) - Number(b.guessed ?? false));
    for (const span of secrets) {
      // The value is free of colour codes, but for a key it is all lines in one.
      const text = span.kind === PRIVATE_KEY ? slot.text.slice(span.start, span.end) : span.value;
      if (span.spreads) known.learn(text, span);
    }
    return secrets;
  }

  return (slots, delegating = new Map()) => {
    const places = slots.filter(
      ({ field, form }) => form === 'text' && (field === 'cwd' || field === 'repository'),
    );
    const folders = [...new Set(places.map(({ text }) => text))];
    const users = new Set(folders.flatMap((folder) => userOf(folder) ?? []));
    const find = allOf([
      findInChunks,
      findCued,
      findSigned,
      findNumbers,
      findChineseTables,
      ...ownHome,
      ...[...users].map(userFinder),
      ...custom.map((rule) => rule.find),
    ]);
    const spansIn = rememberingSpansOf(find);
    const known = new KnownValues(folders.join('\n'));

    const changes: Change[] = [];
    let pending = slots;
    let knownBefore = 0;
    for (let round = 0; round < MAX_ROUNDS && pending.length > 0; round++) {
      const found = new Map<Slot, Span[]>();
      for (const slot of pending) {
        const spans = recognise(slot, spansIn(slot), known, delegating);
        if (spans.length > 0) found.set(slot, spans);
      }
      if (known.size > 0) {
        const findKnown = known.finder();
        for (const slot of known.size > knownBefore ? slots : pending) {
          const spans = spansOf(findKnown, slot);
          if (spans.length > 0) found.set(slot, (found.get(slot) ?? []).concat(spans));
        }
        knownBefore = known.size;
      }
      pending = [];
      for (const [slot, spans] of found) {
        const { text, masked } = applyMasks(slot.text, spans, slot.form === 'diff', kinds);
        if (text === slot.text) continue;
        slot.text = text;
        pending.push(slot);
        changes.push({ slot, text, masked });
      }
    }
    return changes;
  };
}

function findInArgument({ field, text }: Slot, spans: Span[]): void {
  findInField(field, text, spans);
  if (!/^(?:(?:proxy-)?authorization|(?:set-)?cookie)$/i.test(field)) return;
  const header: Span[] = [];
  const offset = field.length + 2;
  findCued(`${field}: ${text}`, header);
  for (const span of header) spans.push({ ...span, start: span.start - offset, end: span.end - offset });
}
