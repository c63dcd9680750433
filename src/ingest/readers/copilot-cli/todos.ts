// Copilot keeps its todo list with SQL. The usual statements are followed here: nothing from a log is ever run.
import type { CardOf } from '../../../model/card.ts';
import { todoStatus } from '../cards.ts';

type Row = Map<string, string | undefined>;

const INSERT = /^insert (?:or (replace|ignore) )?into todos ?\(([\w, ]+)\) ?values ?(.+)$/;
const UPDATE = /^update todos set (.+?)(?: where (.+))?$/;
const DELETE = /^delete from todos(?: where (.+))?$/;
const CONDITION = /^(id|status) ?(=|!=|<>|in|not in) ?\(?([#\d, ]+)\)?$/;
const CHANGES_TODOS =
  /^(insert (or \w+ )?into|replace into|update|delete from|drop table( if exists)?) todos\b/;

export class TodoTable {
  /** By id. Undefined after a change that could not be followed, until the table is emptied. */
  #rows: Map<string | undefined, Row> | undefined = new Map();
  /** The strings of the current query, which stand as `#0`, `#1` in its statements. */
  #strings: string[] = [];

  /** The whole list, if the query changed it. */
  run(query: unknown): CardOf<'todo'> | undefined {
    if (typeof query !== 'string') return undefined;
    this.#strings = [];
    const statements = query
      .replace(/'((?:[^']|'')*)'|--.*/g, (_, text?: string) =>
        text === undefined ? '' : `#${this.#strings.push(text.replaceAll("''", "'")) - 1}`,
      )
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .replace(/\b(datetime|date)\(#\d+\)/g, 'null')
      .split(';')
      .map((statement) => statement.trim())
      .filter((statement) => CHANGES_TODOS.test(statement));
    for (const statement of statements) {
      if (statement === 'delete from todos') this.#rows = new Map();
      else if (!this.#follow(statement)) this.#rows = undefined;
    }
    if (!this.#rows || statements.length === 0) return undefined;
    const items = Array.from(this.#rows, ([id, row]) => ({
      text: row.get('title') ?? id ?? '',
      status: todoStatus(row.get('status')),
    }));
    return { kind: 'todo', items };
  }

  #value(token: string | undefined): string | undefined {
    const text = token?.trim();
    return text?.startsWith('#') ? this.#strings[Number(text.slice(1))] : text;
  }

  #matching(condition: string | undefined): Row[] | undefined {
    const rows = [...(this.#rows?.values() ?? [])];
    if (condition === undefined) return rows;
    const [, column, operator, list] = CONDITION.exec(condition) ?? [];
    const values = list?.split(',').map((token) => this.#value(token));
    return values && rows.filter((row) => values.includes(row.get(column!)) === /^(=|in)$/.test(operator!));
  }

  #follow(statement: string): boolean {
    const rows = this.#rows;
    const [, conflict, columns, tuples] = INSERT.exec(statement) ?? [];
    const [update, assignments, where] = UPDATE.exec(statement) ?? [];
    const deletion = DELETE.exec(statement);
    if (!rows) return false;
    if (tuples) {
      for (const [, tuple] of tuples.matchAll(/\(([^()]*)\)/g)) {
        const values = tuple!.split(',');
        const row = new Map(
          columns!.split(',').map((name, index) => [name.trim(), this.#value(values[index])]),
        );
        if (conflict !== 'ignore' || !rows.has(row.get('id'))) rows.set(row.get('id'), row);
      }
      return !/\b(select|on conflict)\b/.test(tuples);
    }
    const matching = (update || deletion) && this.#matching(where ?? deletion?.[1]);
    if (!matching || /\b(case|select)\b/.test(statement)) return false;
    for (const row of matching) {
      if (deletion) rows.delete(row.get('id'));
      for (const [, name, value] of assignments?.matchAll(/\b(\w+) ?= ?(#\d+)/g) ?? [])
        row.set(name!, this.#value(value));
    }
    return true;
  }
}
