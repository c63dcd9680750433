// Two names that are masked alike must stay two projects. So each masked name in a session's location
// leaves a hash, which is too short to give the name back.
import { hash } from 'node:crypto';
import { MASK_START } from '../../model/mask.ts';
import type { Session } from '../../model/session.ts';
import type { Redactor } from '../../ingest/redact/index.ts';
import { type Location, locationOf, pathKey } from './location.ts';
import { trimRemote } from './remote.ts';

const FIELDS = ['cwd', 'root', 'checkout', 'repository'] as const;

/** Names alternate with separators, last name first, because masking a home shortens the start of a path. */
const partsOf = (text: string): string[] =>
  trimRemote(text)
    .split(/([\\/]+|:(?! ))/)
    .reverse();

const hashName = (name: string): number => hash('sha256', pathKey([name]), 'buffer').readUInt16BE() + 1;

function noteMaskedNames(before: Location, after: Location): void {
  for (const field of FIELDS) {
    const [clear = '', masked = ''] = [before[field], after[field]];
    if (clear === masked || !masked.includes(MASK_START)) continue;
    const names = partsOf(clear).filter((_, index) => index % 2 === 0);
    const hashes = partsOf(masked)
      .filter((_, index) => index % 2 === 0)
      .map((name, index) => {
        const was = names[index] ?? '';
        if (was.includes(MASK_START)) return before.nameHashes?.[field]?.[index] ?? 0;
        return name.includes(MASK_START) ? hashName(was) : 0;
      });
    after.nameHashes = { ...after.nameHashes, [field]: hashes };
  }
}

/** The redactor, made to note the names that it masks in each session's location. */
export function keepingProjectsApart(redactor: Redactor): Redactor {
  const noting =
    <Result extends { sessions: Session[] }>(redact: (sessions: Session[]) => Result) =>
    (sessions: Session[]): Result => {
      const before = sessions.map(locationOf);
      const result = redact(sessions);
      for (const [index, session] of result.sessions.entries()) noteMaskedNames(before[index]!, session);
      return result;
    };
  return {
    ...redactor,
    redactFamily: noting(redactor.redactFamily),
    scanFamily: noting(redactor.scanFamily),
  };
}

/** The location as a session with it would be stored. */
export function redactLocation({ redactText }: Redactor, location: Location): Location {
  const redacted = { ...location };
  for (const field of FIELDS) redacted[field] &&= redactText(redacted[field]);
  noteMaskedNames(location, redacted);
  return redacted;
}

/** For comparing only: each masked name ends in its hash. */
export function withHashes(location: Location): Location {
  const marked = { ...location };
  for (const field of FIELDS) {
    const [text, hashes] = [location[field], location.nameHashes?.[field]];
    if (!text || !hashes) continue;
    marked[field] = partsOf(text)
      .map((part, index) =>
        part.includes(MASK_START) && hashes[index / 2] ? `${part}\0${hashes[index / 2]}` : part,
      )
      .reverse()
      .join('');
  }
  return marked;
}

export const withoutHashes = (text: string): string => text.replace(/\0\d+/g, '');
