// Edits that no test has vouched for.
import type { OpenItem } from '../../../model/journal.ts';
import type { Act } from '../acts.ts';
import { invocationsOf } from '../shell/invocations.ts';
import { isAbsolute } from '../shell/paths.ts';

/** No test is expected to notice a change to these. */
const NOT_CODE =
  /\.(?:mdx?|txt|rst|adoc|png|jpe?g|gif|svg|webp)$|(?:^|\/)(?:\.gitignore|LICENSE|CHANGELOG|README)$/i;

const RUNS_ITS_ARGUMENTS =
  /^(node|tsx|ts-node|bun|deno|python|ruby|php|perl|(ba|z)?sh|npm|pnpm|yarn|make|just|task)$/;
const OF_TESTS = /(?:^|[^a-z])(?:test|spec)(?:s|ing)?(?![a-z])/i;

/** By its name, something that we do not know may be a test: a project's own script, or an MCP tool. */
function mayTest({ call: { card, tool, nested }, job }: Act): boolean {
  if (card.kind === 'generic') return OF_TESTS.test(tool);
  if (card.kind === 'script') return !nested && OF_TESTS.test(card.code);
  return (job ? invocationsOf(job.whole.card) : []).some(
    ({ program, text }) =>
      program !== 'test' &&
      OF_TESTS.test(text.split(' ', RUNS_ITS_ARGUMENTS.test(program) ? 3 : 1).join(' ')),
  );
}

/** A check such as `make check` may run tests, so it counts as one here. */
export function untested(acts: Act[]): OpenItem[] {
  const index = acts.findLastIndex(
    ({ run, checks }) => run || checks.some(({ fact }) => fact.kind === 'other'),
  );
  const tested = acts[index];
  const open: OpenItem[] = [];
  if (tested?.run?.fact.result === 'unknown') {
    const { command, evidence } = tested.run.fact;
    open.push({ kind: 'unknown-test', text: command, turn: tested.turn.number, evidence });
  }
  const since = acts.slice(index + 1);
  const edits = since
    .filter((act) => act.edits.length > 0)
    .flatMap(({ edits, turn, session }) =>
      edits
        // Clearing away scratch files, or writing outside the project, puts no test in doubt.
        .filter(
          ({ path, inferred, action }) =>
            !turn.abandoned &&
            !NOT_CODE.test(path) &&
            !(isAbsolute(path) && session.cwd) &&
            !(inferred && action === 'delete'),
        )
        .map((edit) => ({ ...edit, turn: turn.number })),
    );
  const known = edits.filter(({ inferred }) => !inferred);
  const counted = known.length > 0 ? known : edits;
  const last = counted.at(-1);
  if (!last || since.some(mayTest)) return open;
  const { path, inferred, turn, evidence } = last;
  const count = new Set(counted.map((edit) => edit.path)).size;
  return [
    ...open,
    { kind: tested ? 'untested-edits' : 'no-test', text: path, count, inferred, turn, evidence },
  ];
}
