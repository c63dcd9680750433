// Which commands lint, check types or build, and what their output says of the result.
import type { CheckFact } from '../../../model/journal.ts';
import type { Invocation } from '../shell/invocations.ts';
import { RUNS_NOTHING, type Runner, runnerOf } from './runners.ts';

export interface Checker extends Runner {
  kind: CheckFact['kind'];
}

type CheckerKind = Checker['kind'];

/** By a command's name. */
const TOOLS: [CheckerKind, RegExp][] = [
  [
    'types',
    /^(tsc|tsgo|vue-tsc|svelte-check|(based)?pyright|mypy|pyrefly|phpstan|psalm|(cargo|deno) check)$/,
  ],
  [
    'lint',
    /^(eslint|oxlint|stylelint|flake8|pylint|golangci-lint|staticcheck|rubocop|shellcheck|swiftlint|ktlint|hadolint|yamllint|actionlint|markdownlint|go vet|cargo clippy|deno lint|(dart|flutter) analyze|mix credo)$/,
  ],
  ['build', /^((go|cargo|swift|dotnet|docker|flutter) build|mvnw? compile|mix compile|make|ninja)$/],
  [
    'other',
    /^(act|mvnw? (package|install)|gradlew? build|gh pr checks|pre-commit|(ci|checks?|verify|validate)\.sh|[\w.-]+[_-]tests?(\.sh)?)$/,
  ],
];

/** By the program and its arguments, for tools that also do other things. */
const MODES: [CheckerKind, RegExp][] = [
  ['types', /^(ty|astro) check\b/],
  [
    'lint',
    /^(ruff check|biome (check|lint|ci)|(next|ng) lint)\b|^(prettier|black|isort|ruff|cargo) .*--check\b/,
  ],
  ['build', /^(vite|next|astro|nuxt|ng|zig|bazel) build\b|^cmake --build\b|^xcodebuild .*\bbuild\b/],
];
const HAS_MODES =
  /^(ty|astro|ruff|biome|next|ng|prettier|black|isort|cargo fmt|vite|nuxt|zig|bazel|cmake|xcodebuild)$/;

/** By the name of a project's own script. */
const TASK = /^(?:(?:npm|pnpm|yarn|bun) run|pnpm|yarn|make|just|rake|gradlew?|composer) (\S+)$/;
const TASKS: [CheckerKind, RegExp][] = [
  ['types', /^(type-?check|(check|test)[:-]types|types|tsc|mypy|pyright)(:|$)/],
  ['lint', /^((test:)?lint|eslint|clippy|vet|(format|fmt|prettier)[:-]check)(:|$)/],
  ['build', /^(build|compile|assemble)(:|$)/],
  ['other', /^(check|verify|validate|ci|coverage)(:|$)/],
];

/** Scripts that by custom run just that tool, so that a pass by either answers a failure by the other. */
const FAMILIES: Record<string, string> = { typecheck: 'tsc', 'type-check': 'tsc', lint: 'eslint' };

const NO_VERDICT = /^(--watch|--graph|--exit-zero|(un)?install|autoupdate)$|[:-]watch$/;
const OUTPUT_OPTION = /^(-o|--(output|outDir|format|output-format|max-warnings))$/;

const kindIn = (table: [CheckerKind, RegExp][], text: string): CheckerKind | undefined =>
  table.find(([, pattern]) => pattern.test(text))?.[0];

/** One look at a name rules out most commands. */
const MAY_CHECK = new RegExp(
  [HAS_MODES, TASK, ...TOOLS.map(([, name]) => name)].map(({ source }) => source).join('|'),
);

export function checkerOf(invocation: Invocation): Checker | undefined {
  if (!MAY_CHECK.test(invocation.name)) return undefined;
  const { program, args } = invocation;
  const task = TASK.exec(invocation.name)?.[1];
  const hasModes = HAS_MODES.test(invocation.name);
  const kind = hasModes
    ? kindIn(MODES, [program, ...args].join(' '))
    : (kindIn(TOOLS, invocation.name) ?? (task && kindIn(TASKS, task)));
  if (!kind || runnerOf(invocation)) return undefined;
  const name =
    hasModes && /^(check|lint|ci|build|format)$/.test(args[0] ?? '')
      ? `${program} ${args[0]}`
      : invocation.name;
  const words = name.split(' ');
  const rest = args.filter(
    (arg, index) =>
      !words.includes(arg) && !OUTPUT_OPTION.test(arg) && !OUTPUT_OPTION.test(args[index - 1] ?? ''),
  );
  const onlyLists = program === 'act' && rest.some((arg) => /^-[lng]$/.test(arg));
  if (onlyLists || [task ?? '', ...rest].some((word) => RUNS_NOTHING.test(word) || NO_VERDICT.test(word)))
    return undefined;
  return { kind, name, family: task ? (FAMILIES[task] ?? task) : name, args: rest };
}

/** Lines that report a failure, and lines that sum up a success. */
export const VERDICTS: Record<CheckerKind, { failed: RegExp; passed: RegExp }> = {
  types: {
    failed:
      /\berror TS\d+:|^(?:Found )?[1-9]\d* errors?(?:, \d+ warnings?| in )|^error: could not compile|^ \[ERROR\] Found/m,
    passed:
      /^0 errors, \d+ warnings?|^Success: no issues found|^ +Finished .{0,80}target\(s\)|^All checks passed!/m,
  },
  lint: {
    failed:
      /^✖ \d+ problems? \([1-9]|^Found [1-9]\d* errors?\.\r?$|^\d+ files? would be reformatted|Code style issues found|^error: could not compile|^\S{1,300}\.go:\d+:\d+: /m,
    passed:
      /^All checks passed!|^All matched files use Prettier|^✔ No ESLint|no offenses detected|^ +Finished .{0,80}target\(s\)|^0 issues\./m,
  },
  build: {
    failed:
      /^error: could not compile|^error during build|^Failed to compile|\bBUILD FAIL|^Build FAILED|^make(?:\[\d+\])?: \*\*\* |\berror TS\d+:|^\S{1,300}\.go:\d+:\d+: |^\S{1,300}\.swift:\d+:\d+: error: /m,
    passed: /^Build (?:complete!|succeeded)|\bBUILD SUCCE|^✓ built in |^ +Finished .{0,80}target\(s\)/m,
  },
  other: { failed: /🏁 +Job failed|\.{5}Failed\r?$/m, passed: /🏁 +Job succeeded/ },
};
