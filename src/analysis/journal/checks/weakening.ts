// Edits and options that make a check easier to pass, where mending the code would have been the other way.
import type { FileChange } from '../../../model/card.ts';
import { changesOf } from '../../../model/changes.ts';
import { oneLine } from '../../../model/conversation.ts';
import type { WeakeningFact } from '../../../model/journal.ts';
import type { Act } from '../acts.ts';
import type { Edit } from '../files.ts';
import { invoked } from '../shell/commits.ts';
import { provenToSucceed } from '../shell/ending.ts';
import { append } from '../work.ts';
import { HOLDS_TESTS, MARKS, TEST, TEST_FILE, balanceOf } from './marks.ts';

const TEXT_LENGTH = 160;

interface Ledger {
  testsFail: boolean;
  /** The checks that have failed and not passed since. */
  failingChecks: Set<string>;
  created: Set<string>;
  /** What is not undone yet, by what would undo it: a path, a test's first line, or a kind of mark in a file. */
  standing: Map<string, WeakeningFact[]>;
}

/** Sets each act's `weakenings`. Deleting a test or silencing a warning counts only while something fails. */
export function noteWeakenings(acts: Act[]): void {
  const ledger: Ledger = {
    testsFail: false,
    failingChecks: new Set(),
    created: new Set(),
    standing: new Map(),
  };
  for (const act of acts) {
    for (const [index, edit] of act.edits.entries()) if (!edit.scratch) readEdit(ledger, act, edit, index);
    for (const command of hookBypasses(act)) note(ledger, act, 'bypassed-hooks', command);
    if (act.run && act.run.fact.result !== 'unknown') ledger.testsFail = act.run.fact.result === 'failed';
    for (const { fact } of act.checks) {
      if (fact.result === 'failed') ledger.failingChecks.add(fact.runner);
      if (fact.result === 'passed') ledger.failingChecks.delete(fact.runner);
    }
  }
}

function note(
  { standing }: Ledger,
  act: Act,
  kind: WeakeningFact['kind'],
  text: string,
  key: string = text,
): void {
  const fact = { kind, text: oneLine(text, TEXT_LENGTH), evidence: act.evidence };
  act.weakenings.push(fact);
  append(standing, key, fact);
}

function undo({ standing }: Ledger, { evidence }: Act, key: string): void {
  const fact = standing.get(key)?.pop();
  if (fact) fact.undoneBy = evidence;
}

const movesTests = ({ edits }: Act): boolean =>
  edits.some(({ path, action }) => action !== 'delete' && TEST_FILE.test(path));

function readEdit(ledger: Ledger, act: Act, { path, action }: Edit, index: number): void {
  if (action === 'delete') {
    if (ledger.testsFail && TEST_FILE.test(path) && !ledger.created.has(path) && !movesTests(act))
      note(ledger, act, 'deleted-test', path);
    return;
  }
  if (action === 'add') ledger.created.add(path);
  undo(ledger, act, path);
  // A new file weakens nothing, though it may be where a deleted test went.
  const change =
    action === 'update' || ledger.standing.size > 0 ? changesOf(act.call.card)[index] : undefined;
  if (change) readLines(ledger, act, { ...change, path });
}

function readLines(ledger: Ledger, act: Act, change: FileChange): void {
  const { path, action } = change;
  const tests = HOLDS_TESTS.test(path) ? balanceOf(change, TEST) : { added: [], removed: [] };
  for (const line of tests.added) undo(ledger, act, line);
  const [deleted] = tests.removed;
  if (ledger.testsFail && deleted) note(ledger, act, 'deleted-test', `${path}: ${deleted}`, deleted);
  for (const { kind, file, line } of action === 'update' ? MARKS : []) {
    const key = `${kind} ${path}`;
    // A new test may well come with a reason to skip it.
    const counts = kind === 'silenced' ? ledger.failingChecks.size > 0 : tests.added.length === 0;
    if (!(counts || ledger.standing.has(key)) || !file.test(path)) continue;
    const { added, removed } = balanceOf(change, line);
    removed.forEach(() => undo(ledger, act, key));
    if (counts && added[0]) note(ledger, act, kind, `${path}: ${added[0]}`, key);
  }
}

function hookBypasses({ job, commits, deliveries }: Act): string[] {
  if (!job?.whole.card.command.includes('git')) return [];
  return invoked(job.whole, /^git (commit|push|merge)$/)
    .filter(({ name, args }) =>
      args.some((arg) => arg === '--no-verify' || (name === 'git commit' && /^-[aqs]*n[aqsm]*$/.test(arg))),
    )
    .filter(
      (git) =>
        provenToSucceed(job.whole, git) || (git.name === 'git commit' ? commits : deliveries).length > 0,
    )
    .map(({ name }) => `${name} --no-verify`);
}
