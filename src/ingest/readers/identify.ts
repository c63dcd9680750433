// Tells by content which agent wrote a file.
import { basename } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { fullPath, readChunks } from './files.ts';
import { readLines } from './lines.ts';
import type { IdentifiedLog, LogFile, LogLine, Problem, Reader } from './reader.ts';
import { isSqlite } from './sqlite.ts';
import { isZip, zipMembers } from './zip.ts';
import { isZstd } from './zstd.ts';

export type FoundLog = IdentifiedLog<unknown> & { agent: string };

/** What a file on disk holds: no log, one, or several if it is a ZIP. Plain JSON. */
export interface Findings {
  logs: FoundLog[];
  problems: Problem[];
}

const HEAD_LINES = 2000;
const HEAD_DAMAGE = 20;

const hasLogName = (file: LogFile): boolean => /\.jsonl(\.zstd?)?$/i.test(file.member ?? file.path);

/** Throws if the file cannot be opened. */
export function identifyFile(file: LogFile, readers: Reader[]): Findings {
  const findings: Findings = { logs: [], problems: [] };
  const [head] = readChunks(file);
  if (!head) return findings;
  if (isZip(head)) identifyMembers(file, readers, findings);
  else if (isSqlite(head)) identifyDatabase(file, readers, findings);
  else if (hasLogName(file) || isZstd(head) || /^\s*(\{|$)/.test(head.toString())) {
    identifyLog(file, readers, findings);
  }
  return findings;
}

function identifyDatabase(file: LogFile, readers: Reader[], { logs }: Findings): void {
  for (const reader of readers) {
    const identity = reader.identifyDatabase?.(file);
    if (identity !== undefined) return void logs.push({ agent: reader.agent, file, identity });
  }
}

function identifyMembers(zip: LogFile, readers: Reader[], findings: Findings): void {
  try {
    for (const member of zipMembers(zip)) {
      // macOS adds a shadow of each file, and an export's `files` are what the user uploaded.
      const isAside = /^(__MACOSX|files)\//.test(member.member!);
      if (hasLogName(member) && !isAside) identifyLog(member, readers, findings);
    }
  } catch (error) {
    const message = `The ZIP was skipped (${messageOf(error)}). If it holds logs, unpack it or export it again.`;
    findings.problems.push({
      severity: /session/i.test(basename(zip.path)) ? 'damage' : 'note',
      file: zip.path,
      message,
    });
  }
}

function identifyLog(file: LogFile, readers: Reader[], { logs, problems }: Findings): void {
  const source = readLines(file);
  const seen: LogLine[] = [];
  const damaged: Extract<LogLine, { damage: string }>[] = [];
  // Each reader starts from the top, but no line is read twice.
  function* head(): Generator<LogLine> {
    yield* seen;
    while (seen.length < HEAD_LINES && damaged.length < HEAD_DAMAGE) {
      const next = source.next();
      if (next.done) return;
      seen.push(next.value);
      if ('damage' in next.value) damaged.push(next.value);
      yield next.value;
    }
  }
  try {
    for (const reader of readers) {
      const identity = reader.identify(head(), file);
      if (identity !== undefined) return void logs.push({ agent: reader.agent, file, identity });
    }
  } finally {
    source.return(undefined);
  }
  if (!hasLogName(file)) return;
  const [first] = damaged;
  const agents = readers.map(({ name }) => name).join(', ');
  problems.push({
    severity: first ? 'damage' : 'note',
    file: fullPath(file),
    line: first?.line,
    message: first
      ? `${first.damage}, and no session was recognised in the file. Import an intact copy, in UTF-8.`
      : `Skipped: no session of a known agent (${agents}) was recognised in the file.`,
  });
}
