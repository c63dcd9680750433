// The two forms that most rules take, and the checks that they share.
import { type CuedRule, matchAt, secretSpan } from '../span.ts';
import { readValue } from './assignments.ts';
import { isPlaceholder, isPlainWord, looksRandom, namesASecret } from './values.ts';

export type Check = (value: string) => boolean;

/** `pattern` starts at the cue, and its one group is the secret. */
export function captured(kind: string, cues: string[], pattern: RegExp, check?: Check): CuedRule {
  const sticky = new RegExp(pattern, `${pattern.flags}dy`);
  return {
    cues,
    kinds: [kind],
    find(text, at, spans) {
      const match = matchAt(sticky, text, at);
      if (!match) return undefined;
      const value = match[1]!;
      if (!isPlaceholder(value) && (check?.(value) ?? true))
        spans.push(secretSpan(kind, match.indices![1]![0], value));
      return at + match[0].length;
    },
  };
}

/** `lead` starts at the cue, and a password follows it, in quotes or not. */
export function passwordAfter(cues: string[], lead: RegExp, check?: Check): CuedRule {
  const sticky = new RegExp(lead, `${lead.flags}y`);
  return {
    cues,
    kinds: ['password'],
    find(text, at, spans) {
      if (!matchAt(sticky, text, at)) return undefined;
      const { start, text: value } = readValue(text, sticky.lastIndex);
      if (value[0] !== '-' && !isPlaceholder(value) && (check?.(value) ?? true))
        spans.push(secretSpan('password', start, value));
      return start + value.length;
    },
  };
}

export const isNoWord: Check = (value) => !isPlainWord(value) && !namesASecret(value);
export const isNoSamplePassword: Check = (value) =>
  !/^(?:pass(?:word|wd)?|pwd|token|secret|x-oauth-basic|port)$|^[A-Z_]+$/.test(value) || looksRandom(value);
