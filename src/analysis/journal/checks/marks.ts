// The lines of a diff that define a test, or that let a check off.
import type { FileChange } from '../../../model/card.ts';
import type { WeakeningFact } from '../../../model/journal.ts';

export const TEST_FILE =
  /(?:^|\/)(?:tests?|specs?|__tests__|e2e)\/.*\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|php|cs|swift|exs)$|(?:^|\/)test_[^/]+\.py$|[._-](?:test|spec)\.\w+$|Tests?\.\w+$/;
export const HOLDS_TESTS = new RegExp(`${TEST_FILE.source}|\\.rs$`);
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs)$/;
const PIPELINE_FILE =
  /(?:^|\/)\.(?:github\/workflows|circleci|buildkite)\/|\.gitlab-ci\.yml$|pipelines\.ya?ml$/;

export const TEST =
  /^\s*(?:x?(?:it|test)(?:\.\w+)?[( ]\s*['"`]|(?:async )?def test_|func [Tt]est\w+\(|#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Test)\])/;

/** Lines that weaken when they are added to a file that was there already. */
export const MARKS: { kind: WeakeningFact['kind']; file: RegExp; line: RegExp }[] = [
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

/** The matching lines that a change adds, or removes, on balance: a line that is only reworded is neither. */
export function balanceOf({ hunks }: FileChange, pattern: RegExp): { added: string[]; removed: string[] } {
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
