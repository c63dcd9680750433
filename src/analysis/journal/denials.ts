// Refused calls whose purpose was not served afterwards.
import { changesOf } from '../../model/changes.ts';
import type { OpenItem } from '../../model/journal.ts';
import { filePath } from '../file-path.ts';
import type { Act } from './acts.ts';
import type { Group } from './group.ts';
import { INCIDENTAL, type Invocation, invocationsOf } from './shell/invocations.ts';
import { subjectOf } from './subject.ts';
import { wentWrong } from './verdict.ts';

/** A command that was turned down for its form alone has no approval: the agent just rewrites it. */
export const isDenied = ({ call }: Act): boolean =>
  call.approval?.outcome === 'denied' || (call.status === 'denied' && call.card.kind !== 'shell');
const isEdit = ({ call }: Act): boolean => changesOf(call.card).length > 0;

const stepOf = ({ program, args }: Invocation): string =>
  /^(npm|pnpm|yarn|bun|pip3?|uv|poetry)$/.test(program)
    ? args.filter((arg) => !/^(run|pip)$/.test(arg)).join(' ')
    : [program, ...args].join(' ');

const ONLY_WRITES = /^(cat|tee|echo|printf|cd)$/;

/** The file of a command that does nothing but write one, which is what an agent tries when its edit is refused. */
export function fileWrittenBy({ call: { card }, session }: Act): string | undefined {
  const steps = card.kind === 'shell' ? invocationsOf(card) : [];
  if (!steps.every(({ program }) => ONLY_WRITES.test(program))) return undefined;
  const written = steps.flatMap(({ program, args, writes }) => (program === 'tee' ? args.slice(-1) : writes));
  const file = written.find((path) => !path.startsWith('/dev/'));
  return file && filePath(file, session);
}

/** Equal for calls that serve the same end: `pnpm install` does what `cd . && npm install` would have. */
function purposeOf(act: Act): string {
  const { card } = act.call;
  if (card.kind === 'plan') return 'plan';
  if (card.kind !== 'shell') return `${isEdit(act) ? 'edit' : card.kind} ${subjectOf(act)}`;
  const file = fileWrittenBy(act);
  if (file) return `edit ${file}`;
  const steps = invocationsOf(card).filter(({ program }) => !INCIDENTAL.test(program));
  return `shell ${steps.map(stepOf).join('; ') || card.command}`;
}

/** Refusals at which the user stepped in, in an item that went on to finish its work their way. */
function redirected({ turns }: Group): Act[] {
  const finished = turns.findLastIndex(
    ({ turn, acts }) => turn.end === 'completed' && acts.some((act) => !isDenied(act)),
  );
  const edited = turns.findLastIndex(({ edits }) => edits.length > 0);
  return turns.flatMap(({ turn, acts }, index) =>
    turn.end === 'interrupted' && index < finished
      ? acts.filter((act) => isDenied(act) && (!isEdit(act) || index < edited))
      : [],
  );
}

export function openDenials(acts: Act[], groups: Group[]): OpenItem[] {
  if (!acts.some(isDenied)) return [];
  const settled = new Set(groups.flatMap(redirected));
  const refused = new Map<string, Act>();
  for (const act of acts) {
    if (act.call.card.kind === 'question' || act.turn.abandoned || settled.has(act)) continue;
    if (isDenied(act)) refused.set(purposeOf(act), act);
    else if (refused.size > 0 && act.call.status === 'ok' && !wentWrong(act.call)) {
      refused.delete(purposeOf(act));
      for (const { path } of act.edits) refused.delete(`edit ${path}`);
    }
  }
  // An agent that is refused tends to try several ways, which make one point.
  return [...Map.groupBy(refused.values(), ({ turn }) => turn.number)].flatMap(([turn, [first, ...rest]]) =>
    first
      ? [{ kind: 'denied', text: subjectOf(first), count: rest.length + 1, turn, evidence: first.evidence }]
      : [],
  );
}
