import { stepAnchor, turnAnchor } from '../../../model/anchor.ts';
import { countSession } from '../../../model/stats.ts';
import type { Step } from '../../../model/step.ts';
import type { Entry, Turn } from '../../../model/turn.ts';
import type { ExportDocument } from '../schema.ts';
import { type Selection, selections } from '../select.ts';
import { quote } from './characters.ts';

function documentOf(selection: Selection): ExportDocument {
  const { session, children, choices, whole, models, version } = selection;
  const { view, scope, attempts, subagents, extras } = choices;
  const { turns, ...header } = session;
  const inline = subagents === 'inline' ? children.map(documentOf) : undefined;
  return {
    schema: 'sessionbook.export/1',
    session:
      view === 'conversation'
        ? { title: session.title }
        : { ...header, models, journal: selection.journal(), subagents: inline },
    scope: {
      view,
      context: scope,
      turns: turns.map(({ number }) => number),
      whole,
      attempts,
      subagents,
      extras,
      exporter: `sessionbook ${version}`,
    },
    stats: countSession(session),
    turns,
  };
}

/** One string, unless it would be longer than any string can be. */
function quoteTurn(turn: Turn): string[] {
  try {
    return [quote(turn)];
  } catch {
    const { entries, ...fields } = turn;
    const texts = entries.map((entry, index) => (index > 0 ? ',' : '') + quote(entry));
    return [`${quote(fields).slice(0, -1)},"entries":[`, ...texts, ']}'];
  }
}

/** A piece for each turn, so that a huge session need never be one string. */
export function jsonPieces(selection: Selection): string[][] {
  const { turns, ...head } = documentOf(selection);
  const pieces = turns.flatMap((turn, index) => [[index > 0 ? ',' : ''], quoteTurn(turn)]);
  return [[`${quote(head).slice(0, -1)},"turns":[`], ...pieces, [']}\n']];
}

export const writeJson = (selection: Selection): string => jsonPieces(selection).flat().join('');

/** Other entries, such as prompts, go on the line of a step beside them. A turn with no step still gets a line. */
function stepLines(turn: Turn, owner: object): object[] {
  const rows: { step?: Step; before: Entry[] }[] = [];
  let waiting: Entry[] = [];
  for (const entry of turn.entries) {
    if (entry.type !== 'step') waiting.push(entry);
    else {
      rows.push({ step: entry, before: waiting });
      waiting = [];
    }
  }
  if (rows.length === 0) rows.push({ before: waiting.splice(0) });
  return rows.map(({ step, before }, index) => {
    const { type: _type, number = null, ...fields } = step ?? { blocks: [] };
    const ending = index === rows.length - 1 && { after: waiting, end: turn.end, error: turn.error };
    return {
      ...owner,
      turn: turn.number,
      step: number,
      anchor: step ? stepAnchor(turn, step) : turnAnchor(turn),
      inherited: turn.inherited,
      abandoned: turn.abandoned,
      before,
      ...fields,
      ...ending,
    };
  });
}

export function writeJsonLines(selection: Selection): string {
  const { view, subagents } = selection.choices;
  return (subagents === 'inline' ? selections(selection) : [selection])
    .flatMap(({ session: { id, parent, turns } }) =>
      turns.flatMap((turn) => stepLines(turn, view === 'conversation' ? {} : { session: id, parent })),
    )
    .map((line) => `${quote(line)}\n`)
    .join('');
}
