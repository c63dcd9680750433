// Two names that are masked alike must stay two projects. So each masked name in a session's location
// leaves a hash, which is too short to give the name back.
import { hash } from 'node:crypto';
import { MASK_START } from '../../model/mask.ts';
import type { Session } from '../../model/session.ts';
import { createRedactor, type Redactor } from '../../ingest/redact/index.ts';
import type { PrivateMasks } from '../workspace/private-masks.ts';
import { type Location, locationOf, pathKey } from './location.ts';
import { trimRemote } from './remote.ts';

const FIELDS = ['cwd', 'root', 'checkout', 'repository'] as const;

/** Names alternate with separators, last name first, because masking a home shortens the start of a path. */
const partsOf = (text: string): string[] =>
  trimRemote(text)
    .split(/([\\/]+|:(?! ))/)
    .reverse();

/** The secret that goes into a name's hash. It is empty where the team's own rules mask the name. */
type KeyFor = (name: string) => string;

export interface ProjectRedactor extends Redactor {
  keyFor: KeyFor;
}

const hashName = (name: string, key: string): number =>
  hash('sha256', key + pathKey([name]), 'buffer').readUInt16BE() + 1;

function keyChooser({ redactText }: Redactor, own: PrivateMasks | undefined): KeyFor {
  if (!own) return () => '';
  let shared: Redactor | undefined;
  return (name) => {
    const masked = (shared ??= createRedactor(own.shared, [])).redactText(name);
    return masked !== name && masked === redactText(name) ? '' : own.key;
  };
}

function noteMaskedNames(before: Location, after: Location, keyFor: KeyFor): void {
  for (const field of FIELDS) {
    const [clear = '', masked = ''] = [before[field], after[field]];
    if (clear === masked || !masked.includes(MASK_START)) continue;
    const names = partsOf(clear).filter((_, index) => index % 2 === 0);
    const hashes = partsOf(masked)
      .filter((_, index) => index % 2 === 0)
      .map((name, index) => {
        const was = names[index] ?? '';
        if (was.includes(MASK_START)) return before.nameHashes?.[field]?.[index] ?? 0;
        return name.includes(MASK_START) ? hashName(was, keyFor(was)) : 0;
      });
    after.nameHashes = { ...after.nameHashes, [field]: hashes };
  }
}

/** The redactor, made to note the names that it masks in each session's location. */
export function keepingProjectsApart(redactor: Redactor, own?: PrivateMasks): ProjectRedactor {
  const keyFor = keyChooser(redactor, own);
  const noting =
    <Result extends { sessions: Session[] }>(redact: (sessions: Session[]) => Result) =>
    (sessions: Session[]): Result => {
      const before = sessions.map(locationOf);
      const result = redact(sessions);
      for (const [index, session] of result.sessions.entries())
        noteMaskedNames(before[index]!, session, keyFor);
      return result;
    };
  return {
    ...redactor,
    keyFor,
    redactFamily: noting(redactor.redactFamily),
    scanFamily: noting(redactor.scanFamily),
  };
}

/** The location as a session with it would be stored. */
export function redactLocation({ redactText, keyFor }: ProjectRedactor, location: Location): Location {
  const redacted = { ...location };
  for (const field of FIELDS) redacted[field] &&= redactText(redacted[field]);
  noteMaskedNames(location, redacted, keyFor);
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
