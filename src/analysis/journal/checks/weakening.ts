// Edits and options that make a check easier to pass, where mending the code would have been the other way.
import type { FileChange } from '../../../model/card.ts';
import { changesOf } from '../../../model/changes.ts';
import { oneLine } from '../../../model/conversation.ts';
import type { WeakeningFact } from '../../../model/journal.ts';
import type { Act } from '../acts.ts';
import { invoked } from '../shell/commits.ts';
import { provenToSucceed } from '../shell/ending.ts';
import { append } from '../work.ts';

type Kind = WeakeningFact['kind'];

const TEST_FILE =
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/.*\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|php|cs|swift|exs)$|(?:^|\/)test_[^/]+\.py$|[._-](?:test|spec)\.\w+$|Tests?\.\w+$/;
const HOLDS_TESTS = new RegExp(`${TEST_FILE.source}|\\.rs$`);
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs)$/;
const PIPELINE_FILE =
  /(?:^|\/)\.(?:github\/workflows|circleci|buildkite)\/|\.gitlab-ci\.yml$|pipelines\.ya?ml$/;

const TEST =
  /^\s*(?:x?(?:it|test)(?:\.\w+)?[( ]\s*['"`]|(?:async )?def test_|func [Tt]est\w+\(|#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Test)\])/;

/** Lines that weaken when they are added to a file that was there already. */
const MARKS: { kind: Kind; file: RegExp; line: RegExp }[] = [
  {
    kind: 'skipped-test',
    file: HOLDS_TESTS,
    line: /^\s*(?:(?:it|test|describe|suite)\.(?:skip|fixme)\(|x(?:it|test|describe)[( ]|@pytest\.mark\.(?:skip|xfail)\b|@unittest\.(?:skip|expectedFailure)\b|(?:pytest\.skip|self\.skipTest|t\.Skip\w*)\(|#\[ignore\b|@(?:Disabled|Ignore)\b)/,
  },
  {
    kind: 'allowed-failure',
    file: PIPELINE_FILE,
    line: /^[\s-]*(?:continue-on-error|allow_failure|continueOnError|soft_fail): *true/,
  },
  {
    kind: 'silenced',
    file: SOURCE_FILE,
    line: /(?:\/\/|\/\*|#) ?(?:@ts-(?:ignore|nocheck|expect-error)|eslint-disable|(?:type|pyright): ?ignore|noqa|nolint|rubocop:disable)\b/,
  },
];

const TEXT_LENGTH = 160;

/** What has failed and not passed since. */
interface Failing {
  tests: boolean;
  checks: Set<string>;
}

/** Sets each act's `weakenings`. Deleting a test or silencing a warning counts only while something fails. */
export function noteWeakenings(acts: Act[]): void {
  const failing: Failing = { tests: false, checks: new Set() };
  const created = new Set<string>();
  const standing = new Map<string, WeakeningFact[]>();
  for (const act of acts) {
    const note = (kind: Kind, text: string, key: string = text): void => {
      const fact = { kind, text: oneLine(text, TEXT_LENGTH), evidence: act.evidence };
      act.weakenings.push(fact);
      append(standing, key, fact);
    };
    const undo = (key: string): void => {
      const fact = standing.get(key)?.pop();
      if (fact) fact.undoneBy = act.evidence;
    };
    const changes = changesOf(act.call.card);
    for (const [index, { path, action, scratch }] of act.edits.entries()) {
      if (scratch) continue;
      if (action === 'add') created.add(path);
      if (action !== 'delete') undo(path);
      else if (failing.tests && TEST_FILE.test(path) && !created.has(path) && !movesTests(act))
        note('deleted-test', path);
      const change = changes[index];
      if (!change || action === 'delete') continue;
      const tests = HOLDS_TESTS.test(path) ? balanceOf(change, TEST) : { added: [], removed: [] };
      for (const line of tests.added) undo(line);
      if (failing.tests && tests.removed[0])
        note('deleted-test', `${path}: ${tests.removed[0]}`, tests.removed[0]);
      for (const { kind, file, line } of action === 'update' ? MARKS : []) {
        if (!file.test(path) || (kind === 'silenced' && failing.checks.size === 0 && standing.size === 0))
          continue;
        const { added, removed } = balanceOf(change, line);
        removed.forEach(() => undo(`${kind} ${path}`));
        // A new test may well come with a reason to skip it.
        const counts = kind === 'silenced' ? failing.checks.size > 0 : tests.added.length === 0;
        if (added[0] && counts) note(kind, `${path}: ${added[0]}`, `${kind} ${path}`);
      }
    }
    for (const command of hookBypasses(act)) note('bypassed-hooks', command);
    follow(failing, act);
  }
}

function follow(failing: Failing, { run, checks }: Act): void {
  if (run && run.fact.result !== 'unknown') failing.tests = run.fact.result === 'failed';
  for (const { fact } of checks) {
    if (fact.result === 'failed') failing.checks.add(fact.runner);
    if (fact.result === 'passed') failing.checks.delete(fact.runner);
  }
}

const movesTests = ({ edits }: Act): boolean =>
  edits.some(({ path, action }) => action !== 'delete' && TEST_FILE.test(path));

/** The matching lines that a change adds, or removes, on balance: a line that is only reworded is neither. */
function balanceOf({ hunks }: FileChange, pattern: RegExp): { added: string[]; removed: string[] } {
  const lines = hunks.flatMap(({ text }) => text.split('\n'));
  const side = (sign: string): string[] =>
    lines.flatMap((line) =>
      line[0] === sign && pattern.test(line.slice(1, 400)) ? [line.slice(1).trim()] : [],
    );
  const [plus, minus] = [side('+'), side('-')];
  const surplus = (more: string[], fewer: string[]): string[] =>
    more.length > fewer.length
      ? [...new Set(more).difference(new Set(fewer)), ...more].slice(0, more.length - fewer.length)
      : [];
  return { added: surplus(plus, minus), removed: surplus(minus, plus) };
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
