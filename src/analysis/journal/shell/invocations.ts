// The programs that a command line starts, and what its exit code says about each of them.
import { type AndOr, type Command, type Pipeline, type Statement, type Word, parse } from 'unbash';
import type { CardOf } from '../../../model/card.ts';
import { MASK_PATTERN } from '../../../model/mask.ts';
import { memoised } from '../../../model/memo.ts';
import { commandName } from './name.ts';
import { joinPath } from './paths.ts';
import { programName, unwrap } from './wrappers.ts';

/** Where a command stands in its line. */
interface ExitEvidence {
  /** Exit code 0 proves that it ran and succeeded. */
  provenByZero: boolean;
  /** Any other exit code is its own. */
  ownsFailure: boolean;
  /** Its output went through a filter that may have dropped a failure. */
  filtered: boolean;
  /** When it is certain to have run: whenever the line did, when the line exits with 0, or never. */
  reached: 'always' | 'on-zero' | 'maybe';
}

export interface Invocation extends ExitEvidence {
  /** Without its folder or wrappers such as `npx` and `timeout`. */
  program: string;
  args: string[];
  /** The program with its subcommand, such as `git push`. */
  name: string;
  /** As typed, without redirections. */
  text: string;
  /** Where an earlier `cd` led; empty without one. */
  folder: string;
  /** The targets of its `>` and `>>`. */
  writes: string[];
  /** The here-document that it reads. */
  heredoc?: string;
}

interface Shell {
  found: Invocation[];
  folder: string;
  pipefail?: boolean;
  errexit?: boolean;
  depth: number;
}

/** Set-up and remarks, which hardly ever decide how a line ends. */
export const INCIDENTAL = /^(cd|pushd|popd|export|unset|set|source|\.|echo|printf|true|:|sleep|pwd|clear)$/;

const SHELLS = /^((ba|z|da)?sh|pwsh|powershell)$/;
const DEEPEST_SHELL = 3;
const LONGEST_FOLDER = 400;
/** The parser's time grows faster than its input, so a line past these limits starts nothing that we know of. */
const LONGEST_COMMAND = 100_000;
const MOST_EXPANSIONS = 500;
const EXPANSION = /[$<>][([]|<</;

/** A mask has spaces where the secret had none. The shell does not split at no-break ones. */
const asOneWord = (mask: string): string => mask.replaceAll(' ', '\u00a0');

function statementsOf(script: string): readonly Statement[] {
  if (script.length > LONGEST_COMMAND || script.split(EXPANSION).length > MOST_EXPANSIONS + 1) return [];
  return parse(script.replace(MASK_PATTERN, asOneWord)).commands;
}

/** Quoted text, comments and here-documents start nothing, whatever they mention. */
export const invocationsOf = memoised(({ command }: CardOf<'shell'>): Invocation[] => {
  const found: Invocation[] = [];
  const standing: ExitEvidence = {
    provenByZero: true,
    ownsFailure: true,
    filtered: false,
    reached: 'always',
  };
  visitList(statementsOf(command), standing, { found, folder: '', depth: 0 });
  return found;
});

/** What the line is for: its first command that is more than set-up. */
export function mainInvocationOf(card: CardOf<'shell'>): Invocation | undefined {
  const all = invocationsOf(card);
  return all.find(({ program }) => !INCIDENTAL.test(program)) ?? all[0];
}

const unproven = (standing: ExitEvidence): ExitEvidence => ({
  ...standing,
  provenByZero: false,
  ownsFailure: false,
});

const conditional = (standing: ExitEvidence): ExitEvidence => ({ ...unproven(standing), reached: 'maybe' });

/** For a command that runs only if those before it succeed. */
const afterOthers = ({ reached }: ExitEvidence, provenByZero: boolean): ExitEvidence['reached'] =>
  provenByZero && reached !== 'maybe' ? 'on-zero' : 'maybe';

function visitList(statements: readonly Statement[], standing: ExitEvidence, shell: Shell): void {
  statements.forEach(({ command, background }, index) => {
    const last = index === statements.length - 1;
    const checked = last || (shell.errexit === true && command.type !== 'AndOr');
    const provenByZero = standing.provenByZero && checked && !background;
    // Under `set -e` any earlier command may have ended the line.
    const alone = last && (!shell.errexit || shell.found.every(({ program }) => INCIDENTAL.test(program)));
    const reached = shell.errexit ? afterOthers(standing, standing.provenByZero) : standing.reached;
    visit(command, { ...standing, provenByZero, reached, ownsFailure: standing.ownsFailure && alone }, shell);
  });
}

function visit(node: Statement['command'], standing: ExitEvidence, shell: Shell): void {
  switch (node.type) {
    case 'Command':
      return visitCommand(node, standing, shell);
    case 'AndOr':
      return visitChain(node, standing, shell);
    case 'Pipeline':
      return visitPipeline(node, standing, shell);
    case 'Redirected':
      return visit(node.command, standing, shell);
    case 'Subshell':
      return visitList(node.body.commands, standing, { ...shell });
    case 'BraceGroup':
      return visitList(node.body.commands, standing, shell);
    case 'If':
      for (const list of [node.clause, node.then, node.else]) {
        visitList(list?.commands ?? [], conditional(standing), shell);
      }
      return;
    case 'For':
    case 'ArithmeticFor':
    case 'While':
      return visitList(node.body.commands, conditional(standing), shell);
  }
}

function visitChain({ commands, operators }: AndOr, standing: ExitEvidence, shell: Shell): void {
  const lastOr = operators.lastIndexOf('||');
  const fallible = commands.filter(
    (node) => node.type !== 'Command' || !INCIDENTAL.test(node.name?.value ?? 'true'),
  );
  commands.forEach((node, index) => {
    const provenByZero = standing.provenByZero && (lastOr < 0 || index > lastOr + 1);
    const ownsFailure = standing.ownsFailure && lastOr < 0 && fallible.length === 1 && fallible[0] === node;
    const leads = index === 0 || (node === fallible[0] && operators[index - 1] === '&&');
    const reached = leads ? standing.reached : afterOthers(standing, provenByZero);
    visit(node, { ...standing, provenByZero, ownsFailure, reached }, shell);
  });
}

function visitPipeline({ commands, prefixes }: Pipeline, standing: ExitEvidence, shell: Shell): void {
  const own = prefixes.some(({ type }) => type === 'Negation') ? unproven(standing) : standing;
  const lastFilter = commands.findLastIndex((node) => node.type !== 'Command' || mayDropFailures(node));
  commands.forEach((node, index) => {
    const filtered = standing.filtered || index < lastFilter;
    const counts = index === commands.length - 1 || shell.pipefail;
    const place = counts ? { ...own, ownsFailure: own.ownsFailure && !filtered } : unproven(own);
    visit(node, { ...place, filtered }, { ...shell });
  });
}

function mayDropFailures({ name, args }: Command): boolean {
  if (/^(tail|tee|cat)$/.test(name?.value ?? '')) return false;
  const inverted = args.some(({ text }) => /^-[a-z]*v/i.test(text));
  const keeps = args.some(({ text }) => /fail|test result/i.test(text));
  return !(/^(e?grep|rg)$/.test(name?.value ?? '') && keeps && !inverted);
}

/** Bash would take the backslashes of a Windows path for escapes. */
const valueOf = ({ text, value }: Word): string => (/^[\w.:~-]+\\[\w.]/.test(text) ? text : value);

function visitCommand(node: Command, standing: ExitEvidence, shell: Shell): void {
  if (!node.name) return;
  const typed = [node.name, ...node.args];
  const [name = '', ...args] = unwrap(
    typed.map((word) => (word.type === 'Word' ? valueOf(word) : word.text)),
  );
  const program = programName(name);
  const script = SHELLS.test(program) ? args.findIndex((arg) => /^-(l?e?c|command)$/i.test(arg)) : -1;
  if (script >= 0 && shell.depth < DEEPEST_SHELL) {
    const inner = { found: shell.found, folder: shell.folder, depth: shell.depth + 1 };
    return visitList(statementsOf(args[script + 1] ?? ''), standing, inner);
  }
  const writes = node.redirects.flatMap((redirect) =>
    redirect.type === 'Redirect' && redirect.target && /^&?>[>|]?$/.test(redirect.operator)
      ? [valueOf(redirect.target)]
      : [],
  );
  const text = typed.map((word) => word.text).join(' ');
  shell.found.push({
    program,
    args,
    name: commandName(program, args),
    text,
    folder: shell.folder,
    writes,
    heredoc: node.redirects.find((redirect) => redirect.type === 'HereDoc')?.body.text,
    ...standing,
  });
  if (/^(cd|pushd|set-location)$/i.test(program))
    shell.folder = joinPath(shell.folder, args.at(-1) ?? '~').slice(0, LONGEST_FOLDER);
  if (program === 'set') {
    if (args.includes('pipefail')) shell.pipefail = !args.includes('+o');
    if (args.some((arg) => /^[-+][a-z]*e/.test(arg))) shell.errexit = !args.includes('+e');
  }
}
