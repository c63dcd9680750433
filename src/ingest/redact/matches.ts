// What `scan` tells about a match. All text here is taken from after redaction.
import { mask } from '../../model/mask.ts';
import { fingerprintOf } from './allowed.ts';
import type { Change } from './engine.ts';
import { withoutTerminalCodes } from '../../model/terminal-codes.ts';

export interface SecretMatch {
  kind: string;
  session: string;
  /** Empty in the session's header. */
  anchor: string;
  /** Such as `output` or `command`. */
  field: string;
  /** The redacted line around the match. */
  context: string;
  /** Never to be printed: a weak password could be guessed from it. */
  fingerprint: string;
}

const BEFORE = 40;
const AFTER = 24;

function contextOf(text: string, at: number, length: number): string {
  const lead = text
    .slice(Math.max(0, at - BEFORE - 1), at)
    .split('\n')
    .at(-1)!;
  const [trail = ''] = text.slice(at + length, at + length + AFTER + 1).split('\n');
  const line =
    (lead.length > BEFORE ? `…${lead.slice(1)}` : lead) +
    text.slice(at, at + length) +
    (trail.length > AFTER ? `${trail.slice(0, -1)}…` : trail);
  return withoutTerminalCodes(line)
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim()
    .toWellFormed();
}

export function matchesOf({ slot, text, masked }: Change): SecretMatch[] {
  return masked.map(({ span, at }) => {
    const standIn = span.replacement ?? mask(span.kind);
    return {
      kind: span.kind,
      session: slot.session,
      anchor: slot.anchor,
      // The name of an argument is the log's own text, and could be a secret.
      field: slot.form === 'argument' ? 'input' : slot.field,
      // A text that a later round changed again still held a secret.
      context: text === slot.text ? contextOf(text, at, standIn.length) : standIn,
      fingerprint: fingerprintOf(span.value),
    };
  });
}
