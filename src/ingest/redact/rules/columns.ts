// Secrets that only the heading of their column names: in SQL, CSV, Markdown and the tables that tools print.
import { type CuedRule, matchAt, secretSpan, type Span } from '../span.ts';
import { readArguments } from './arguments.ts';
import { isLabel, isSecretLiteral } from './assignments.ts';
import { NAME_KINDS, type SecretName, secretNameOf } from './names.ts';
import { isChosenPassword, isGeneratedKey } from './values.ts';

const CHINESE_NAMES: Record<string, string> = {
  密码: 'password',
  口令: 'password',
  密钥: 'secret',
  令牌: 'token',
};

function columnOf(heading: string): SecretName | undefined {
  const name = heading.replace(/[\\"'`*[\]]/g, '').trim();
  return secretNameOf(CHINESE_NAMES[name.slice(-2)] ?? name.replace(/\d$/, ''));
}

/** The columns that a statement lists in its one group, if any of them holds secrets. */
function listedColumns(statement: RegExp, text: string, at: number): (SecretName | undefined)[] | undefined {
  const columns = matchAt(statement, text, at)?.[1]!.split(',').map(columnOf);
  return columns?.some(Boolean) ? columns : undefined;
}

const INSERT = /insert into [^\s(]{1,200} ?\(([^()]{1,2000})\)[^()]{0,80}?values/iy;
const NEXT_ROW = /[^(;]{0,80}\(/y;

const insertRule: CuedRule = {
  cues: ['insert into'],
  kinds: NAME_KINDS,
  find(text, at, spans) {
    const columns = listedColumns(INSERT, text, at);
    if (!columns) return undefined;
    let end = INSERT.lastIndex;
    while (matchAt(NEXT_ROW, text, end)) {
      const row = readArguments(text, NEXT_ROW.lastIndex);
      end = row.end;
      row.literals.forEach((value, index) => {
        const name = columns[index];
        if (name && value && isSecretLiteral(name, value.text) && !isLabel(value.text))
          spans.push(secretSpan(name.kind, value.start, value.text));
      });
      if (text[end] !== ',') break;
    }
    return end;
  },
};

const LINE = String.raw`(?:[^\r\n\\]|\\{1,8}[^\\nr\r\n]){0,4000}`;
const REST_OF_LINE = new RegExp(LINE, 'y');
const NEXT_LINE = new RegExp(String.raw`(?:\r?\n|(?:\\{1,8}r)?\\{1,8}n)(${LINE})`, 'y');
const START_OF_LINE = /(?<=(?:^|\n|\\n)((?:(?!\\n)[^\n]){0,300}))/y;
/** What a file read or a search puts before each line. */
const GUTTER = /^(?:[^\s:]{1,200}?:\d{1,7}:| {0,9}\d{1,7}(?:\t|→|\\+t))/;
const TAB = /\t|\\{1,8}t/g;
/** In the order in which they are tried. A comma with a space after it is prose or code. */
const SEPARATORS = [/[|│┃]/g, TAB, /,(?! )/g, /;(?! )/g, /(?<=\S) {2,}(?=\S)/g];
const HEADING = /^[\s\\"`*]*(?:[\p{L}#][\p{L}\d_ ./-]{0,40}(?:\(\w+\))?)?[\\"`*]*\s*$/u;
/** The one word of a cell, without its quotes. */
const CELL =
  /^[\s+-]*(?:\\*["'`]|\*\*)?([!#-&(-[\]-_a-~]{4,2000}?)(?:\*\*)?(?:\s*$|\\*["'`]|[。，（]| (?:\/\/|[#(]))/d;

/** Under `SECRET`, kubectl lists the names of secrets. */
const RESOURCE_NAME = /^[a-z]{2,20}-[a-z]{2,20}-[a-z\d-]+$/;

interface Table {
  columns: (SecretName | undefined)[];
  separator: RegExp;
  hasGutter: boolean;
}

function cellsOf(line: string, separator: RegExp, hasGutter: boolean): { at: number; cell: string }[] {
  const cells = [];
  let at = hasGutter ? (GUTTER.exec(line)?.[0].length ?? 0) : 0;
  for (let next; (next = matchAt(separator, line, at)); at = separator.lastIndex)
    cells.push({ at, cell: line.slice(at, next.index) });
  return [...cells, { at, cell: line.slice(at) }];
}

/** Returns where the table ends: at the third line in a row that does not fit it. */
function findInRows(text: string, from: number, table: Table, spans: Span[]): number {
  let end = from;
  for (let at = from, misfits = 0, line; misfits < 3 && (line = matchAt(NEXT_LINE, text, at)?.[1]);) {
    at = NEXT_LINE.lastIndex;
    const cells = cellsOf(line, table.separator, table.hasGutter);
    misfits = cells.length === table.columns.length ? 0 : misfits + 1;
    if (misfits > 0) continue;
    end = at;
    for (const [index, name] of table.columns.entries()) {
      const word = name && CELL.exec(cells[index]!.cell);
      const value = word?.[1];
      if (!name || !word || !value || RESOURCE_NAME.test(value)) continue;
      if (name.kind === 'password' ? isChosenPassword(value) : isGeneratedKey(value))
        spans.push(secretSpan(name.kind, at - line.length + cells[index]!.at + word.indices![1]![0], value));
    }
  }
  return end;
}

/** The rest of a heading, up to a separator or, if one stands before it, the end of the line. */
const HEADING_END =
  /[\w\u4e00-\u9fff]{1,30}(?: access)?(?: key)?[\\"`*]{0,9}(?: ?[|│┃]|\t|(?<=\\)t|[,;][\w"\\\u4e00-\u9fff]| {2}|(?= ?[\r\n]|(?<=\\)[rn])(?<=(?:[|│┃\t] ?|[,;]|\S {2,40}|\\t)[\w\u4e00-\u9fff\\"][\w\u4e00-\u9fff\\" ]{0,40}))/iy;

function findTable(text: string, at: number, spans: Span[]): number | undefined {
  if (!matchAt(HEADING_END, text, at)) return undefined;
  const rest = matchAt(REST_OF_LINE, text, at)![0];
  const start = matchAt(START_OF_LINE, text, at)?.[1];
  const end = at + rest.length;
  if (start === undefined) return end;
  const header = start + rest;
  const hasGutter = GUTTER.test(header);
  for (const separator of SEPARATORS) {
    const cells = cellsOf(header, separator, hasGutter).map(({ cell }) => cell);
    // The first cell may have anything before it, such as a diff's sign or the start of a string.
    if (cells.length < 2 || !cells.slice(1).every((cell) => HEADING.test(cell))) continue;
    const columns = cells.map((cell) => (/[=:(]\s*\S*$/.test(cell.slice(-20)) ? undefined : columnOf(cell)));
    if (columns.some(Boolean)) return findInRows(text, end, { columns, separator, hasGutter }, spans);
  }
  return end;
}

const COPY = /copy \S{1,200} \(([^()]{1,2000})\) from stdin;/iy;

/** The rows of a PostgreSQL dump. */
const copyRule: CuedRule = {
  cues: ['copy '],
  kinds: NAME_KINDS,
  find(text, at, spans) {
    const columns = listedColumns(COPY, text, at);
    if (!columns) return undefined;
    const hasGutter = GUTTER.test(matchAt(START_OF_LINE, text, at)?.[1] ?? '');
    return findInRows(text, COPY.lastIndex, { columns, separator: TAB, hasGutter }, spans);
  },
};

const tableRule: CuedRule = {
  cues: ['passw', 'secret', 'token', 'api_key', 'api key', 'apikey', 'access_key', 'private_key'],
  kinds: NAME_KINDS,
  find: findTable,
};

export const COLUMN_RULES = [insertRule, copyRule, tableRule];

const CHINESE_HEADING = new RegExp(Object.keys(CHINESE_NAMES).join('|'), 'g');

/** These headings are shorter than a cue. */
export function findChineseTables(text: string, spans: Span[]): void {
  for (let from = 0, match; (match = matchAt(CHINESE_HEADING, text, from));)
    from = findTable(text, match.index, spans) ?? match.index + 1;
}
