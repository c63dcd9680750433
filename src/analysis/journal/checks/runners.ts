// Which commands run tests, and which tests.
import type { Invocation } from '../shell/invocations.ts';
import { subcommandsOf } from '../shell/name.ts';
import { baseName } from '../shell/paths.ts';
import { operandsOf } from '../shell/wrappers.ts';

export interface Runner {
  name: string;
  /** Runners of one family run the same tests, so a pass by one can answer a failure by another. */
  family: string;
  /** Its arguments, without the words that only say "test". */
  args: string[];
}

const JS = /^(vitest|jest|mocha|ava|tap|jasmine|karma|uvu)$/;
const PYTHON = /^(pytest|py\.test|unittest|nose2|nosetests)$/;
const OTHER = /^(tox|nox|behave|rspec|cucumber|phpunit|pest|paratest|ctest|bats|prove|busted|Invoke-Pester)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const TEST_SUBCOMMAND =
  /^(go|cargo|dotnet|deno|swift|dart|flutter|mix|lein|stack|cabal|bazel|playwright|ng|rails|hatch|meson|forge|dune|gleam|react-scripts|manage\.py|artisan)$/;
const TASK_RUNNER = /^(make|just|task|rake|gradlew?|mvnw?|sbt|composer|turbo|nx|xcodebuild|zig)$/;
const INTERPRETER = /^(node|tsx|ts-node|python|ruby|php|(ba|z)?sh)$/;

const TEST_TASK = /^(tests?|spec|e2e)([:_-][\w:-]+)?$|^[\w:-]*[:_-](tests?|e2e)$|(^|:)[a-z]\w*Test$/;
const NOT_A_TEST_TASK =
  /(^|[:_-])(lint|types?|typecheck|build|compile|setup|clean|seed|format|server)([:_-]|$)/;
const TEST_FILE = /^(test_[\w-]+|[\w.-]+[._-](test|spec)|(run[_-]?)?tests?)\.([cm]?[jt]sx?|py|rb|sh)$/;
export const RUNS_NOTHING =
  /^(-h|--?(help|version|list|listTests|list-tests|collect-only|co|no-run|dry-run|init|showConfig|fixtures)|-DskipTests(=true)?)$/;

export function runnerOf(invocation: Invocation): Runner | undefined {
  const runner = recognise(invocation);
  return runner && !invocation.args.some((arg) => RUNS_NOTHING.test(arg)) ? runner : undefined;
}

function recognise(invocation: Invocation): Runner | undefined {
  const { program, args } = invocation;
  const runner = (name: string, family: string, ...verbs: (string | undefined)[]): Runner => ({
    name,
    family,
    args: args.filter((arg, index) => !verbs.includes(arg) || args.indexOf(arg) < index),
  });
  const [first = '', second = ''] = subcommandsOf(invocation);

  if (JS.test(program)) {
    return /^(list|init|bench)$/.test(first) ? undefined : runner(program, 'js', 'run', 'start');
  }
  if (PYTHON.test(program)) return runner(program, 'python', 'discover');
  if (OTHER.test(program)) return runner(program, program);
  if (PACKAGE_MANAGER.test(program)) {
    const script = /^run(-script)?$/.test(first) ? second : first;
    if (script === 'test' || script === 't') return runner(`${program} test`, 'js', first, script);
    if (isTestTask(script)) return runner(`${program} run ${script}`, script, first, script);
    const isBinary = JS.test(script) || /^(playwright|cypress)$/.test(script);
    const rest = args.slice(args.indexOf(script) + 1);
    return isBinary ? recognise({ ...invocation, program: script, args: rest }) : undefined;
  }
  if (TEST_SUBCOMMAND.test(program) && first === 'test') return runner(`${program} test`, program, first);
  if (program === 'cargo' && first === 'nextest') return runner('cargo nextest', program, first, 'run');
  if (program === 'cypress' && first === 'run') return runner(program, program, first);
  if (program === 'gotestsum') return runner(program, 'go');
  if (TASK_RUNNER.test(program)) {
    const task = operandsOf(args, /^-[xCf]$/).find((word) => isTestTask(word) || impliesTests(program, word));
    const tool = program.replace(/w$/, '');
    return task ? runner(`${tool} ${task}`, `${tool} ${task}`, task, 'clean', 'run') : undefined;
  }
  if (INTERPRETER.test(program)) {
    const family = /^(node|tsx|ts-node)$/.test(program) ? 'js' : program;
    if (family === 'js' && args.includes('--test')) return runner('node --test', family, '--test');
    if (args.some((arg) => /^(-[cenl]|--check|--eval)$/.test(arg))) return undefined;
    const script = baseName(first);
    if (!TEST_FILE.test(script)) {
      return INTERPRETER.test(script)
        ? undefined
        : recognise({ ...invocation, program: script, args: args.slice(args.indexOf(first) + 1) });
    }
    return script.endsWith('.sh') ? runner(script, script, first) : runner(program, family);
  }
  return TEST_FILE.test(program) ? runner(program, program) : undefined;
}

const isTestTask = (word: string): boolean => TEST_TASK.test(word) && !NOT_A_TEST_TASK.test(word);

const impliesTests = (program: string, task: string): boolean =>
  (program.startsWith('mvn') && task === 'verify') || (program.startsWith('gradle') && task === 'check');
