// Shell commands and background jobs. How a command ended is written only in the last lines of its result.
import type { CardOf, ToolCard } from '../../../model/card.ts';
import { asString, flag, type JsonObject } from '../json.ts';
import type { Described, ToolUse } from './tool.ts';

type ShellCard = CardOf<'shell'>;

/** The commands that went on in the background, by DSH's id for the job. */
export class Jobs {
  #byId = new Map<unknown, { job: string; command: string; count: number }>();

  /** Returns a name that is unique in the session: DSH counts from 1 again after a resume. */
  start(id: string, command: string): string {
    const count = (this.#byId.get(id)?.count ?? 0) + 1;
    const job = count > 1 ? `${id} (${count})` : id;
    this.#byId.set(id, { job, command, count });
    return job;
  }

  followUp(id: unknown, followUp: ShellCard['followUp']): ShellCard | undefined {
    const started = this.#byId.get(id);
    return started && { kind: 'shell', command: started.command, job: started.job, followUp };
  }
}

/** Splits off the bracketed lines that end a result, last first. */
function splitMarkers(text: string, isMarker: RegExp): { body: string; markers: string[] } {
  const markers: string[] = [];
  let end = text.length;
  while (text[end - 1] === ']') {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(start, end);
    // An exit line that is not the very last was printed by the command itself.
    if (!isMarker.test(line) || (markers.length > 0 && ENDING.test(line))) break;
    markers.push(line);
    end = Math.max(0, start - 1);
  }
  return { body: text.slice(0, end), markers };
}

const ENDING = /^\[(?:(?:exit code:|shell exited: code) (-?\d{1,10})|(?:shell )?killed by signal: (\w+))\]$/;
const SHELL_MARKER =
  /^\[(exit code: |killed by signal: |shell |timed out after |stopped: |sandbox: |still running )/;
// Advice may follow the notice, but not much: further from the end, the command itself printed it.
const MOVED = /(?<=^|\n)\[still running after \d+ms; moved to background job ([^\s\]]+)\][^[]{0,500}$/;
const CUT_NOTICE = /^\[(?:output truncated|some output was dropped from memory); full output: .*\]$\n?/gm;

function cleanOutput(body: string, notes: string[] = []): Pick<Described, 'output' | 'truncated'> {
  const whole = body.includes('; full output: ') ? body.replace(CUT_NOTICE, '') : body;
  const output = /^\(no (new )?output\)$/.test(whole) ? '' : whole.replace(/^\[stderr\]\n/m, '');
  return { output: [output, ...notes].filter(Boolean).join('\n'), truncated: flag(whole !== body) };
}

export function describeShell({ args, text, meta, jobs, cwd }: ToolUse): Described | undefined {
  const command = asString(args.command);
  if (command === undefined) return undefined;
  const card: ShellCard = {
    kind: 'shell',
    command,
    description: asString(args.description),
    cwd: asString(args.workdir) ?? (cwd && (asString(meta.cwd) ?? cwd)),
  };
  if (text === undefined) return { card };

  const launched = args.run_in_background ? /^started background job (\S+)/.exec(text)?.[1] : undefined;
  const moved = MOVED.exec(text);
  const job = launched ?? moved?.[1];
  if (job) {
    const output = cleanOutput(moved ? text.slice(0, moved.index).trimEnd() : '');
    return { card: { ...card, running: true, job: jobs.start(job, command) }, ...output };
  }

  const { body, markers } = splitMarkers(text, SHELL_MARKER);
  const [, code, signal] = ENDING.exec(markers[0] ?? '') ?? [];
  card.timedOut = flag(markers.some((marker) => marker.startsWith('[timed out')));
  card.signal = signal;
  const notes = markers
    .filter((marker) => !ENDING.test(marker) && !marker.startsWith('[timed out'))
    .reverse();
  const wasCutShort = signal || card.timedOut || notes.some((note) => !note.startsWith('[sandbox'));
  card.exitCode = code ? Number(code) : wasCutShort ? undefined : 0;
  return { card, ...cleanOutput(body, notes) };
}

function endingIn(status: string): Pick<ShellCard, 'exitCode' | 'signal'> {
  const code = /exit code: (-?\d{1,10})/.exec(status)?.[1];
  return { exitCode: code ? Number(code) : undefined, signal: /\bSIG[A-Z\d]+/.exec(status)?.[0] };
}

/** From `job/settled`. A command that ran in the foreground has told its own end. */
export function applyJobEnd(card: ToolCard, { detail }: JsonObject): void {
  if (card.kind === 'shell' && card.running) Object.assign(card, endingIn(asString(detail) ?? ''));
}

export function describeJobOutput({ args, text, jobs }: ToolUse): Described | undefined {
  const card = jobs.followUp(args.job_id, 'poll');
  if (!card || text === undefined) return card && { card };
  const { body, markers } = splitMarkers(text, /^\[status: /);
  const status = markers[0] ?? '';
  Object.assign(card, endingIn(status));
  card.running = flag(/^\[status: (running|stopping)/.test(status));
  const isExplained = card.exitCode !== undefined || card.signal || card.running;
  return { card, ...cleanOutput(body, isExplained ? [] : markers) };
}

export function describeJobKill({ args, jobs }: ToolUse): Described | undefined {
  const card = jobs.followUp(args.job_id, 'stop');
  return card && { card };
}

/** Text typed into a terminal, which never tells how a command ended. */
export function describeTerminalInput({ args, meta }: ToolUse): Described | undefined {
  const command = asString(args.text);
  if (!command) return undefined;
  return {
    card: { kind: 'shell', command },
    output: asString(meta.viewport),
    truncated: flag(meta.truncated),
  };
}
