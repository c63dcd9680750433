// ZIP members, read in place: their names may be illegal on this system, or lead outside it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type AdmZip from 'adm-zip';
import { LIMITS, pastLimit } from './limits.ts';
import type { LogFile } from './reader.ts';

// Members of one ZIP are read one after another, so only the last is kept.
let last: { key: string; zip: AdmZip } | undefined;

export const isZip = (head: Buffer): boolean => head.toString('latin1', 0, 4) === 'PK\x03\x04';

function open({ path, stamp }: LogFile): AdmZip {
  const key = `${stamp} ${path}`;
  if (last?.key !== key) {
    // Few logs are ZIPs, and every thread loads this file.
    const Zip = createRequire(import.meta.url)('adm-zip') as typeof AdmZip;
    last = { key, zip: new Zip(readFileSync(path), { noSort: true }) };
  }
  return last.zip;
}

export function zipMembers(file: LogFile): LogFile[] {
  if (file.size > LIMITS.zip) throw new Error(pastLimit('it', LIMITS.zip));
  const zip = open(file);
  if (zip.getEntryCount() > LIMITS.zipMembers) throw new Error(`it has more than ${LIMITS.zipMembers} files`);
  const members = zip
    .getEntries()
    .map(({ entryName, header }) => ({ ...file, member: entryName, size: header.size }));
  const total = members.reduce((sum, { size }) => sum + size, 0);
  if (total > LIMITS.zipContent) throw new Error(pastLimit('its content', LIMITS.zipContent));
  return members;
}

export function zipMember(file: LogFile, member: string): LogFile | undefined {
  const entry = open(file).getEntry(member);
  return entry ? { ...file, member, size: entry.header.size } : undefined;
}

/** The library stops at the declared size, so a false one cannot exhaust memory. */
export function unpack(file: LogFile): Buffer {
  const entry = open(file).getEntry(file.member!);
  if (!entry) throw new Error('the ZIP changed while it was being read');
  if (entry.header.size > LIMITS.unpacked) throw new Error(pastLimit('the unpacked file', LIMITS.unpacked));
  try {
    return entry.getData();
  } catch {
    throw new Error('this part of the ZIP is damaged or encrypted');
  }
}
