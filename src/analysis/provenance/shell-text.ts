// The text that a command writes, where the command line spells it out.
import type { Invocation } from '../journal/shell/invocations.ts';
import { operandsOf } from '../journal/shell/wrappers.ts';

export interface ShellText {
  text: string;
  form: 'whole' | 'pieces';
}

const SUBSTITUTION = /(?:^|[;\s\d/])s([/|#,@])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1/g;

const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, sign) => ({ n: '\n', t: '\t' })[sign as 'n'] ?? sign);

function printedBy({ program, args, heredoc }: Invocation): string | undefined {
  if (program === 'cat' || program === 'tee') return heredoc;
  if (program === 'echo') return unescaped(operandsOf(args).join(' '));
  return program === 'printf' ? unescaped(args.join('\n')) : undefined;
}

/** `before` is the command before it in the line, which may be piped into it. */
export function shellTextsOf(invocation: Invocation, before: Invocation | undefined): ShellText[] {
  const { program, args } = invocation;
  if (program === 'sed' || program === 'perl')
    return args.flatMap((arg) =>
      [...arg.matchAll(SUBSTITUTION)].map((match) => ({ text: unescaped(match[2] ?? ''), form: 'pieces' })),
    );
  const isFed = program === 'tee' && before?.writes.length === 0;
  const text = printedBy(invocation) ?? (isFed ? printedBy(before) : undefined);
  return text ? [{ text, form: 'whole' }] : [];
}
