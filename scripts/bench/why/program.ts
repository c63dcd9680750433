// An invented program in which every statement knows who wrote it. Prettier lays it out.
import { format, type Options } from 'prettier';
import { type Dice, many } from '../corpus/dice.ts';

export interface Statement {
  code: string;
  /** The request that led to it. Absent where a person typed it. */
  author?: string;
  /** Who wrote what a later change left of it. Either is a right answer for its lines. */
  formerAuthor?: string;
  common?: boolean;
}

export interface Routine {
  head: Statement;
  body: Statement[];
}

export interface SourceFile {
  path: string;
  imports: Statement[];
  routines: Routine[];
  style: Options;
}

export interface Line {
  text: string;
  statement?: Statement;
}

// Few words, so that different authors write similar and sometimes equal lines.
const NOUNS = 'cart order price coupon invoice stock refund parcel basket ledger'.split(' ');
const PARTS = 'Total Limit Count Rate Label Window Queue State'.split(' ');
const VERBS = 'load apply check round merge send find reset'.split(' ');
const COMMON = [
  'return null;',
  'const result = [];',
  'count += 1;',
  'await next();',
  'done = true;',
  'if (!item) return;',
];

export const STYLES: Options[] = [
  { printWidth: 110, singleQuote: true },
  { printWidth: 80, tabWidth: 4 },
  { printWidth: 60, useTabs: true, semi: false, arrowParens: 'avoid' },
  { printWidth: 140, trailingComma: 'none', bracketSpacing: false, singleQuote: true },
];

export function inventStatement(dice: Dice, author: string | undefined): Statement {
  if (dice.chance(0.2)) return { code: dice.oneOf(COMMON), author, common: true };
  const name = (): string => dice.oneOf(NOUNS) + dice.oneOf(PARTS);
  const action = (): string => dice.oneOf(VERBS) + dice.oneOf(PARTS);
  const code = dice.oneOf([
    () => `const ${name()} = ${action()}(${name()});`,
    () => `${name()} = ${name()} + ${dice.below(20)};`,
    () => `if (${name()} < ${name()}) { throw new Error('the ${dice.oneOf(NOUNS)} is too low'); }`,
    () =>
      `await ${action()}({ ${name()}: ${name()}, ${name()}: '${dice.oneOf(NOUNS)}', retries: ${dice.below(5)} }, ${name()});`,
    () =>
      `const ${name()} = ${dice.oneOf(NOUNS)}s.filter((each) => each.${name()} < ${name()}).map((each) => ${action()}(each)).slice(0, ${name()});`,
    () => `// Never ${dice.oneOf(VERBS)} the ${dice.oneOf(NOUNS)} before the ${name()} is known.`,
  ])();
  return { code, author };
}

export function inventRoutine(dice: Dice, author: string | undefined): Routine {
  const name = dice.oneOf(VERBS) + dice.oneOf(PARTS) + dice.oneOf(PARTS);
  const head = { code: `export async function ${name}(${dice.oneOf(NOUNS)}, options)`, author };
  return { head, body: many(2 + dice.below(5), () => inventStatement(dice, author)) };
}

export function inventFile(dice: Dice, path: string, author: string | undefined): SourceFile {
  const imports = [
    { code: `import { readSettings } from './${dice.oneOf(NOUNS)}.js';`, author, common: true },
  ];
  return { path, imports, routines: many(2, () => inventRoutine(dice, author)), style: dice.oneOf(STYLES) };
}

const formatted = new Map<string, Promise<string>>();

async function layOut(code: string, style: Options): Promise<string[]> {
  const key = JSON.stringify([code, style]);
  if (!formatted.has(key)) formatted.set(key, format(code, { ...style, parser: 'babel' }));
  return (await formatted.get(key)!).trimEnd().split('\n');
}

export async function linesOf({ imports, routines, style }: SourceFile): Promise<Line[]> {
  const lines: Line[] = [];
  const add = (texts: string[], statement?: Statement): unknown =>
    lines.push(...texts.map((text) => ({ text, statement })));
  for (const statement of imports) add(await layOut(statement.code, style), statement);
  for (const { head, body } of routines) {
    add(['']);
    add((await layOut(`${head.code} { body(); }`, style)).slice(0, -2), head);
    for (const statement of body)
      add((await layOut(`async function around() {\n${statement.code}\n}`, style)).slice(1, -1), statement);
    add(['}']);
  }
  return lines;
}

export const textOf = async (file: SourceFile): Promise<string> =>
  (await linesOf(file)).map(({ text }) => `${text}\n`).join('');
