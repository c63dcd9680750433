// Files that a shell command probably changed. The log shows no diff for these, so they are only inferred.
import type { FileChange } from '../../../model/card.ts';
import { projectPath } from '../../../model/changes.ts';
import type { ToolCall } from '../../../model/step.ts';
import { type Invocation, invocationsOf } from './invocations.ts';
import { baseName, joinPath } from './paths.ts';
import { operandsOf } from './wrappers.ts';

export type InferredEdit = Pick<FileChange, 'path' | 'action'>;

const MAY_EDIT = />|\b(sed|perl|tee|mv|cp|rm|touch|(Set|Add)-Content|Out-File)\b/;
const NOT_LITERAL = /[$`*?{}\n\u00a0]|^-?$/;
const BY_PRODUCT =
  /^\/(dev|proc|tmp|private\/tmp|var\/(tmp|folders))\/|^nul$|\.(log|out|pid|tmp|bak|pyc)$|(^|\/)(node_modules|__pycache__|\.git|\.venv|dist)(\/|$)/i;

/** Paths are relative to `cwd`, the session's folder, where they lie inside it. */
export const inferredEditsOf = (call: ToolCall, cwd: string | undefined): InferredEdit[] =>
  editsByInvocation(call, cwd).map(({ path, action }) => ({ path, action }));

/** Each with the command that made it, and the one before that in the line. */
export function editsByInvocation(
  { card, status }: ToolCall,
  cwd: string | undefined,
): (InferredEdit & { invocation: Invocation; before?: Invocation })[] {
  if (card.kind !== 'shell' || status !== 'ok' || card.exitCode === undefined) return [];
  if (!MAY_EDIT.test(card.command)) return [];
  const invocations = invocationsOf(card);
  const start = joinPath(cwd ?? '', card.cwd ?? '');
  return invocations.flatMap((invocation, index) => {
    // When the line failed, a link of its `&&` chain is in doubt, unless it is the first of several.
    if (card.exitCode && invocation.provenByZero && (index > 0 || invocation.ownsFailure)) return [];
    const folder = joinPath(start, invocation.folder);
    return [...invocation.writes.map(updated), ...editsByProgram(invocation)]
      .filter(({ path }) => !NOT_LITERAL.test(path))
      .map(({ path, action }) => ({
        path: projectPath(joinPath(folder, path), cwd),
        action,
        invocation,
        before: invocations[index - 1],
      }))
      .filter(({ path }) => !BY_PRODUCT.test(path) && !NOT_LITERAL.test(path));
  });
}

const updated = (path: string): InferredEdit => ({ path, action: 'update' });
const deleted = (path: string): InferredEdit => ({ path, action: 'delete' });

function editsByProgram(invocation: Invocation): InferredEdit[] {
  const viaGit = invocation.program === 'git' && /^(mv|rm)$/.test(invocation.args[0] ?? '');
  const [program, ...args] = viaGit ? invocation.args : [invocation.program, ...invocation.args];
  switch (program) {
    case 'sed':
    case 'perl':
      return editedInPlace(args).map(updated);
    case 'tee':
    case 'touch':
      return operandsOf(args, /^-[dtr]$/).map(updated);
    case 'Set-Content':
    case 'Add-Content':
    case 'Out-File':
      return operandsOf(args, /^-(Value|Encoding)$/)
        .slice(0, 1)
        .map(updated);
    case 'rm':
      return args.includes('--cached') ? [] : operandsOf(args).map(deleted);
    case 'cp':
      return copies(args).map(({ to }) => updated(to));
    case 'mv':
      return copies(args).flatMap(({ from, to }) => [deleted(from), updated(to)]);
    default:
      return [];
  }
}

function editedInPlace(args: string[]): string[] {
  if (!args.some((arg) => /^(-[0Enprlsuw]*i|--in-place)/.test(arg))) return [];
  const scriptOption = /^(-[a-z]*e|-f|--expression)$/;
  // BSD sed takes a backup suffix, mostly an empty one, after -i.
  const operands = operandsOf(args, scriptOption).filter((operand) => operand !== '');
  return args.some((arg) => scriptOption.test(arg)) ? operands : operands.slice(1);
}

function copies(args: string[]): { from: string; to: string }[] {
  const sources = operandsOf(args);
  const target = sources.pop();
  if (target === undefined || args.includes('-t')) return [];
  const intoFolder = sources.length > 1 || /(^\.\.?|\/)$/.test(target);
  return sources.map((from) => ({ from, to: intoFolder ? joinPath(target, baseName(from)) : target }));
}
