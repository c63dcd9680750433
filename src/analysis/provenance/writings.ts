// The text that a session's calls put into files, or took out.
import { changesOf } from '../../model/changes.ts';
import type { Hunk } from '../../model/card.ts';
import type { Act } from '../journal/acts.ts';
import { locateFile } from '../journal/files.ts';
import { editsByInvocation } from '../journal/shell/edits.ts';
import { isDistinctive, squeeze, wordsOf } from './code-text.ts';
import { shellTextsOf } from './shell-text.ts';

export type Sign = '+' | '-';

export interface SignedLine {
  sign: string;
  text: string;
  /** Squeezed. */
  key: string;
}

export interface Writing {
  act: Act;
  path: string;
  /** As in a diff, without the lines that are all layout. */
  lines: SignedLine[];
  /** `whole` takes a file's place and shows no diff. In `pieces`, the first and last line may be parts of lines. */
  form: 'diff' | 'whole' | 'pieces';
  /** It may have rewritten lines that were there already. */
  mayRepeat?: boolean;
}

export const signedLines = (diff: string[]): SignedLine[] =>
  diff.map((line) => ({ sign: line[0] ?? ' ', text: line.slice(1), key: squeeze(line.slice(1)) }));

const linesOf = ({ text }: Hunk): SignedLine[] => signedLines(text.split('\n')).filter(({ key }) => key);

/** The file after the change for `+`, and before it for `-`. */
export const sideOf = (lines: SignedLine[], side: Sign): SignedLine[] =>
  lines.filter(({ sign }) => sign === side || sign === ' ');

/** All that some logs have of an edit is the text replaced and its replacement. */
const isReplacement = ({ newStart, text }: Hunk): boolean =>
  newStart === undefined && text.startsWith('-') && !text.includes('\n ');

/** `root` is the folder of the main session. A call that failed wrote nothing. */
export function writingsOf(act: Act, root: string | undefined): Writing[] {
  const { call, session, edits } = act;
  if (edits.length === 0) return [];
  if (call.card.kind === 'shell')
    return editsByInvocation(call, session.cwd).flatMap(({ path, invocation, before }) =>
      shellTextsOf(invocation, before).map(({ text, form }) => ({
        act,
        path: locateFile(path, session, root),
        lines: linesOf({ text: text.replace(/^/gm, '+') }),
        form,
        mayRepeat: form === 'whole',
      })),
    );
  const isWhole = call.card.kind === 'write' && !call.card.hunks;
  return changesOf(call.card).flatMap(({ hunks, action }, part) => {
    const edit = edits[part];
    if (!edit || edit.scratch) return [];
    return hunks.map((hunk) => ({
      act,
      path: edit.path,
      lines: linesOf(hunk),
      form: isWhole ? 'whole' : isReplacement(hunk) ? 'pieces' : 'diff',
      mayRepeat: isWhole && action !== 'add',
    }));
  });
}

/** What it may have put into the middle of a line, where that is enough to know it by. */
export function piecesOf({ form, lines }: Writing): SignedLine[] {
  const added = form === 'pieces' ? lines.filter(({ sign }) => sign === '+') : [];
  return added.filter(
    ({ text }, index) =>
      (index === 0 || index === added.length - 1) && wordsOf(text).length > 1 && isDistinctive(text),
  );
}

/** The paths that a call deleted a file from, or moved one from. */
export function vacatedBy({ call, session, edits }: Act, root: string | undefined): string[] {
  const moved =
    edits.length > 0 && call.card.kind === 'edit' ? call.card.changes.filter((each) => each.movedTo) : [];
  return [
    ...edits.flatMap(({ path, action }) => (action === 'delete' ? path : [])),
    ...moved.map(({ path }) => locateFile(path, session, root)),
  ];
}
