// The answer of `why`, as data and in words.
import { counted } from '../export/formats/journal.ts';
import { dayOf } from '../export/llms.ts';
import { isDistinctive } from './code-text.ts';
import type { CallMatch } from './matches.ts';
import type { CodeFile, Subject } from './subject.ts';
import type { TracedSession } from './trace.ts';

export interface Coverage {
  path: string;
  /** The new lines asked about that are matched, or distinctive enough to be. */
  lines: number;
  matched: number;
  /** Some call is behind a part of it. */
  explained: boolean;
}

export interface WhyAnswer {
  schema: 'sessionbook.why/1';
  subject: string;
  project: string;
  matches: CallMatch[];
  files: Coverage[];
}

export function coverageOf({ files }: Subject, sessions: TracedSession[]): Coverage[] {
  const findings = sessions.flatMap((session) => session.findings);
  const matched = new Set(findings.map(({ claim }) => claim?.line));
  const explained = new Set<CodeFile | undefined>(findings.map(({ file }) => file));
  return files.map((file) => {
    const asked = file.side === '+' ? file.lines.filter((line) => line.asked) : [];
    return {
      path: file.path,
      lines: asked.filter((line) => matched.has(line) || isDistinctive(line.text)).length,
      matched: asked.filter((line) => matched.has(line)).length,
      explained: explained.has(file),
    };
  });
}

function describeMatch(match: CallMatch): string {
  const { files, id, anchor, parent, person, agent, at, nextTest } = match;
  const place = parent ? `subagent ${id} of session ${parent}, ${anchor}` : `session ${id}, ${anchor}`;
  const rows = {
    Asked: match.request || match.title,
    Why: match.explanation,
    By: [person, agent, dayOf(at), place].filter(Boolean).join(', '),
    'Next test': nextTest ? `${nextTest.result} (${nextTest.command})` : 'none in the session',
    Evidence: match.evidence,
    Link: match.url,
  };
  return [
    files.map(({ path, lines }) => (lines ? `${path}:${lines}` : path)).join(', ') || 'The commit',
    ...Object.entries(rows).flatMap(([label, text]) => (text ? `  ${`${label}:`.padEnd(11)}${text}` : [])),
  ].join('\n');
}

function describeRest({ subject, project, matches, files }: WhyAnswer): string {
  const left = files.reduce((sum, { lines, matched }) => sum + lines - matched, 0);
  if (matches.length > 0)
    return left > 0 ? `No call matches ${counted(left, 'other line')} of ${subject}.` : '';
  const cause =
    left > 0
      ? 'A person or a tool may have written it, or its session is not in the archive.'
      : 'It has only common or moved lines, which prove nothing by themselves. Ask about more of the code.';
  return `No session of ${project} is known to have written ${subject}. ${cause}`;
}

export const describeWhy = (answer: WhyAnswer): string =>
  [...answer.matches.map(describeMatch), describeRest(answer)].filter(Boolean).join('\n\n');
