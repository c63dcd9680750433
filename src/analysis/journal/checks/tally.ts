// What test runners print about their results.
import { plainLines } from '../failure.ts';

export interface Tally {
  passed?: number;
  failed?: number;
  /** Some line reports a failure, with or without a count. */
  failure: boolean;
  /** Lines that report a success. */
  successes: number;
  /** Of those, the ones that sum up a whole run, and so would have named a failure. */
  verdicts: number;
  /** The runner says that it found nothing to run. */
  empty: boolean;
}

interface Line {
  passed?: number;
  failed?: number;
  /** Stands for one file, package or half of a summary, not for the run. */
  partial?: boolean;
}

const PASSED = /(\d+) pass(?:ed|ing)?\b|\bpass(?:ed)?:? +(\d+)/gi;
const FAILED = /(\d+) (?:tests? )?(?:fail(?:ed|ing|ures?)?|errors?)\b/gi;
const FAILED_LABELLED = /(?<!expected )\b(?:fail(?:ed|ures)?|errors)[:= ] *(\d+)/gi;

const sum = (line: string, pattern: RegExp): number =>
  [...line.matchAll(pattern)].reduce((total, match) => total + Number(match[1] ?? match[2]), 0);

const counted = (line: string): Line => ({ passed: sum(line, PASSED), failed: sum(line, FAILED) });
const labelled = (line: string): Line => ({ passed: sum(line, PASSED), failed: sum(line, FAILED_LABELLED) });

/** For summaries that give a total, in the pattern's first group, and no count of passes. */
const outOf =
  (failures: RegExp) =>
  (line: string, total: number): Line => {
    const failed = sum(line, failures);
    const skipped = sum(line, /(\d+) (?:pending|skip|excluded)|Skipped: (\d+)/g);
    return { passed: Math.max(0, total - failed - skipped), failed };
  };

const SUMMARIES: [RegExp, (line: string, total: number) => Line][] = [
  // Jest, Vitest and Pest; pytest; nextest; Deno
  [/^Tests:? +\d+ (passed|failed|skipped|todo)/, counted],
  [/^(?:=+ )?\d+ (?:passed|failed|errors?|skipped)\b.* in [\d.]+ ?s/, counted],
  [/^Summary \[.*\d+ tests? run:/, counted],
  [/^(?:ok|FAILED) \| \d+ passed/, counted],
  // Cargo, once for each binary; Mocha, Bun and Playwright; node:test and TAP
  [/^test result: \w+\. \d+ passed/, (line) => ({ ...counted(line), partial: true })],
  [
    /^\d+ (?:pass(?:ed|ing)?|fail(?:ed|ing)?)(?: \([\d.]+ ?\w+\))?$/,
    (line) => ({ ...counted(line), partial: true }),
  ],
  [/^[#ℹ] (?:pass|fail) +\d+$/, (line) => ({ ...labelled(line), partial: true })],
  // Scripts of a project's own
  [/^(?:\w+: )?\d+ passed, \d+ failed\b/, counted],
  // .NET
  [/^(?:Passed|Failed)! +- Failed:/, (line) => ({ ...labelled(line), partial: true })],
  // RSpec, Minitest, ExUnit, Jasmine and Bats; Gradle; XCTest; CTest
  [/^(?:\d+ doctests?, )?(\d+) (?:examples?|runs?|tests?|specs?), .*\d+ failures?/, outOf(FAILED)],
  [/^(\d+) tests? completed, \d+ failed/, outOf(FAILED)],
  [/^Executed [1-9]\d* tests?, with 0 failures/, () => ({ partial: true })],
  [/^\d+% tests passed, \d+ tests? failed out of (\d+)/, outOf(FAILED)],
  // Maven's last line, which has no time; PHPUnit
  [/^(?:\[\w+\] )?Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: \d+$/, outOf(FAILED_LABELLED)],
  [/^Tests: (\d+), Assertions: /, outOf(FAILED_LABELLED)],
  [/^OK \((\d+) tests?, /, (_, total) => ({ passed: total, failed: 0 })],
  // Go, for each package; Gradle and Maven; Dart
  [/^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)/, () => ({ partial: true })],
  [/^(?:\[INFO\] )?BUILD SUCCESS|^[\d:]+ \+\d+.*: All tests passed!$/, () => ({})],
];

/** Failures that a count of tests leaves out, such as a file that does not load. */
const FAILURE =
  /^(?:FAIL(?:ED)?\b|--- FAIL:|not ok \d+(?!.*# TODO)|Test (?:Files|Suites):? +\d+ failed|Errors +\d+ errors?$|(?:\[\w+\] )?BUILD FAIL|error: (?:test failed|could not compile)|npm (?:ERR!|error) (?:Test failed|Lifecycle script)|ELIFECYCLE|Executed \d+ tests?, with [1-9]\d* failure|make(?:\[\d+\])?: \*\*\* .*Error \d|\[[\w ]+\] › |[\d:]+ \+\d+.*: Some tests failed)/;
const EMPTY = /^(?:=+ )?no tests? (?:ran|(?:files |were )?found)|^Ran 0 tests|\[no tests to run\]/i;
const TELLING = /pass|fail|error|\bok\b|test|success|lifecycle|›/i;
const LONGEST_SUMMARY = 240;

export function tallyOf(output: string): Tally {
  const tally: Tally = { failure: false, successes: 0, verdicts: 0, empty: false };
  let ran: number | undefined;
  for (const raw of plainLines(output)) {
    if (raw.length > LONGEST_SUMMARY || !TELLING.test(raw)) continue;
    const text = raw.trim();
    tally.failure ||= FAILURE.test(text);
    tally.empty ||= EMPTY.test(text);
    // unittest gives its total and its verdict on separate lines.
    ran = Number(/^Ran (\d+) tests? in /.exec(text)?.[1] ?? ran ?? NaN);
    const line = ran >= 0 && /^(OK|FAILED)( \(|$)/.test(text) ? unittestLine(text, ran) : summaryLine(text);
    if (line) add(tally, line);
  }
  tally.empty = tally.successes === 0 && (tally.empty || (tally.passed === 0 && !tally.failure));
  return tally;
}

function unittestLine(text: string, ran: number): Line {
  const failed = sum(text, FAILED_LABELLED);
  return { passed: Math.max(0, ran - failed - sum(text, /skipped=(\d+)/g)), failed };
}

function summaryLine(text: string): Line | undefined {
  for (const [pattern, read] of SUMMARIES) {
    const match = pattern.exec(text);
    if (match) return read(text, Number(match[1]));
  }
  return undefined;
}

function add(tally: Tally, { passed, failed, partial }: Line): void {
  if (passed !== undefined) tally.passed = (tally.passed ?? 0) + passed;
  if (failed !== undefined) tally.failed = (tally.failed ?? 0) + failed;
  if (failed) tally.failure = true;
  else if (passed !== 0) {
    tally.successes++;
    if (!partial) tally.verdicts++;
  }
}
