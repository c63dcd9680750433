// Tells the lines that a session made from those that it only moved, reformatted or wrote back.
import type { Act } from '../journal/acts.ts';
import { baseName } from '../journal/shell/paths.ts';
import { squeeze } from './code-text.ts';
import type { Sign, SignedLine, Writing } from './writings.ts';

const keysOf = ({ lines }: Writing, side: Sign): string[] =>
  lines.flatMap(({ sign, key }) => (sign === side ? key : []));

/** Lines that the session took out of a file without having put them there. */
function foundInPlace(writings: Writing[]): Set<string> {
  const [added, found] = [new Set<string>(), new Set<string>()];
  for (const writing of writings) {
    for (const key of keysOf(writing, '-')) if (!added.has(`${writing.path}\n${key}`)) found.add(key);
    for (const key of keysOf(writing, '+')) added.add(`${writing.path}\n${key}`);
  }
  return found;
}

/** As `nl`, `cat -n` and `grep -n` print it. */
const LINE_NUMBER = /^\s*\d+[\t:]/;

/** What a call showed the agent of the file with that name. */
function shownBy({ call: { card, output } }: Act, name: string): string[] {
  const subject = card.kind === 'read' ? card.path : card.kind === 'shell' ? card.command : '';
  return subject.includes(name)
    ? output.split('\n').map((line) => squeeze(line.replace(LINE_NUMBER, '')))
    : [];
}

/** The added lines that are new with their call. `writings` are those of `acts`, in order. */
export function ownLines(acts: Act[], writings: Writing[]): Set<SignedLine> {
  const found = foundInPlace(writings);
  const byAct = Map.groupBy(writings, ({ act }) => act);
  // A file that is written whole repeats whatever the agent had seen or put in it.
  const known = new Map(
    writings.flatMap(({ path, form }) => (form === 'whole' ? [[path, new Set<string>()]] : [])),
  );
  const own = new Set<SignedLine>();
  for (const act of acts) {
    const made = byAct.get(act) ?? [];
    const removed = new Set(made.flatMap((writing) => keysOf(writing, '-')));
    for (const writing of made) {
      const [added, seen] = [keysOf(writing, '+'), known.get(writing.path)];
      const onlyRewraps = added.join('') === keysOf(writing, '-').join('');
      const isOld = (key: string): boolean =>
        onlyRewraps || removed.has(key) || found.has(key) || (writing.form === 'whole' && seen!.has(key));
      for (const line of writing.lines) if (line.sign === '+' && !isOld(line.key)) own.add(line);
      for (const key of added) seen?.add(key);
    }
    for (const [path, seen] of known) for (const key of shownBy(act, baseName(path))) seen.add(key);
  }
  return own;
}
