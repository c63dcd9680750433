// Asks `why` about every line of a generated history, and compares the answers with who wrote each.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { updateStore } from '../../../src/archive/import/update-store.ts';
import { askWhy } from '../../../src/archive/provenance/inquiry.ts';
import { Job } from '../../../src/archive/threads/job.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { History } from './history.ts';
import { linesOf } from './program.ts';

export interface Verdict {
  place: string;
  text: string;
  author?: string;
  /** An agent wrote it, and it is no stock line: at least 20 characters, white space aside. */
  distinctive: boolean;
  answer?: string;
  right: boolean;
}

const DISTINCTIVE_LENGTH = 20;
const ignore = (): void => {};

const covers = (ranges: string, line: number): boolean =>
  ranges.split(',').some((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return first <= line && line <= last;
  });

/** `folder` is empty. With `lineByLine`, each line is a question of its own, which takes far longer. */
export async function score(
  folder: string,
  seed: string,
  branches: number,
  lineByLine: boolean,
): Promise<Verdict[]> {
  const history = new History(join(folder, 'shop'), seed);
  await history.play(branches);
  const logs = join(folder, 'logs');
  mkdirSync(logs);
  history.logs.forEach((log, index) => writeFileSync(join(logs, `${index}.jsonl`), log));
  const workspace = await openWorkspace({ storeDir: join(folder, 'content') });
  await using job = new Job(workspace, { info: ignore, warn: ignore, problem: ignore, progress: ignore });
  const { families } = (await updateStore(job, [{ named: [logs], homes: [] }])).archive;
  const inquiry = { job, families, folder: history.repository.root, projectAt: () => 'shop' };

  const verdicts: Verdict[] = [];
  for (const file of history.files) {
    const whole = lineByLine ? undefined : await askWhy(inquiry, file.path);
    for (const [index, { text, statement }] of (await linesOf(file)).entries()) {
      if (!statement || !/\w/.test(text)) continue;
      const place = `${file.path}:${index + 1}`;
      const { matches } = whole ?? (await askWhy(inquiry, place));
      const answer = matches.find(({ files }) => covers(files[0]?.lines ?? '', index + 1))?.request;
      const { author, formerAuthor, common } = statement;
      // Of a corrected statement, only the line with the correction is surely its last author's.
      const isShared = formerAuthor !== undefined && !/<=| - /.test(text);
      const distinctive =
        Boolean(author) && !common && !isShared && text.replace(/\s/g, '').length >= DISTINCTIVE_LENGTH;
      const right = answer !== undefined && (answer === author || (isShared && answer === formerAuthor));
      verdicts.push({ place, text, author, distinctive, answer, right });
    }
  }
  return verdicts;
}

export function tally(
  verdicts: Verdict[],
): Record<'answers' | 'right' | 'distinctive' | 'found' | 'typed' | 'miscredited', number> {
  const count = (test: (verdict: Verdict) => unknown): number => verdicts.filter(test).length;
  return {
    answers: count(({ answer }) => answer),
    right: count(({ right }) => right),
    distinctive: count(({ distinctive }) => distinctive),
    found: count(({ distinctive, right }) => distinctive && right),
    typed: count(({ author }) => !author),
    miscredited: count(({ author, answer, right }) => !author && answer && !right),
  };
}
