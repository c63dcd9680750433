// What outlives a call: background commands, and the scripts of code mode.
import type { ToolCard } from '../../../model/card.ts';
import type { ToolCall } from '../../../model/step.ts';
import { asNumber, asObject, asString, type JsonObject } from '../json.ts';
import { pendingCall } from '../transcript.ts';
import { cardOf } from './cards.ts';
import { nestedCall } from './nested-call.ts';
import type { EndKind } from './results.ts';
import { addNamedCalls, addNested, ownOutput } from './scripts.ts';

const MAX_UNENDED = 20;

export class Processes {
  #jobs = new Map<string, ToolCall>();
  /** The latest script that has not ended. */
  #script: ToolCall | undefined;
  #lastScript: ToolCall | undefined;
  /** The scripts that have yielded, by cell id, with what they have printed. */
  #cells = new Map<string, { script: ToolCall; parts: string[] }>();
  /** The latest commands of scripts whose end is not known. */
  #unended: ToolCall[] = [];

  startScript(call: ToolCall): void {
    this.#script = this.#lastScript = call;
  }

  endTurn(): void {
    this.#script = undefined;
  }

  noteOutput(call: ToolCall, parts: string[], headline: string | undefined, at: number | undefined): void {
    this.#noteJob(call);
    this.#scriptPrinted(call, parts, headline, at);
  }

  /** The script's call that an event ends, if it is about one. `known` is the call that has the event's id. */
  nestEnd(kind: EndKind, event: JsonObject, at: number | undefined, known?: ToolCall): ToolCall | undefined {
    const isOfScript = asString(event.call_id ?? event.id)?.startsWith('exec-');
    const script = this.#script ?? (isOfScript ? this.#lastScript : undefined);
    if (!script || (known ?? script) !== script) return undefined;
    const told = nestedCall(kind, event, at);
    const late = this.#takeUnended(told.card, event.process_id);
    if (late) late.endedAt = at;
    else addNested(script, told);
    return late ?? told;
  }

  /** A call that types into or checks on a job gets that job's command. */
  cardOf(tool: string, input: unknown): ToolCard {
    if (tool !== 'write_stdin') return cardOf(tool, input);
    const { session_id: id, chars } = asObject(input);
    const job = asString(id) ?? asNumber(id)?.toString();
    const origin = job === undefined ? undefined : (this.#jobs.get(job) ?? this.#findJob(job))?.card;
    const stdin = asString(chars) || undefined;
    const followUp = stdin === undefined ? 'poll' : stdin === '\u0003' ? 'stop' : 'input';
    return { kind: 'shell', command: origin?.kind === 'shell' ? origin.command : '', job, followUp, stdin };
  }

  /** The model can only know a job's id from a script that printed it, in whatever form. */
  #findJob(job: string): ToolCall | undefined {
    const call = this.#unended.findLast(({ output }) => output.split(/\W+/).includes(job));
    if (call?.card.kind !== 'shell' || call.card.job) return undefined;
    [call.card.job, call.card.running] = [job, true];
    this.#jobs.set(job, call);
    return call;
  }

  #noteJob(call: ToolCall): void {
    const { card } = call;
    if (card.kind !== 'shell' || card.job === undefined) return;
    if (!card.running && card.exitCode !== undefined) this.#jobs.delete(card.job);
    else if (!this.#jobs.has(card.job)) this.#jobs.set(card.job, call);
  }

  /** A script that takes long yields, and the calls that wait for its cell get the rest of its output. */
  #scriptPrinted(call: ToolCall, parts: string[], headline: string = '', at: number | undefined): void {
    const cell = String(asObject(call.input).cell_id);
    const run = call.card.kind === 'script' ? { script: call, parts: [] } : this.#cells.get(cell);
    if (!run) return;
    const all = [...run.parts, ...parts];
    this.#cells.delete(cell);
    const yielded = /^Script running(?: with cell ID (\S+))?/.exec(headline);
    if (yielded) return void this.#cells.set(yielded[1] ?? cell, { script: run.script, parts: all });
    if (this.#script === run.script) this.#script = undefined;
    const isComplete = headline === 'Script completed';
    if (!headline) return;
    const added = addNamedCalls(run.script, { parts: all, isComplete }, ({ tool, input }) => {
      const card = this.cardOf(tool, input);
      const { startedAt } = run.script;
      const isShown = card.kind === 'shell' || card.kind === 'edit' || card.kind === 'todo';
      return isShown ? { ...pendingCall({ tool, input, card, startedAt }), endedAt: at } : undefined;
    });
    for (const nested of added) this.#noteJob(nested);
    const unended = added.filter(
      ({ card }) => card.kind === 'shell' && !card.followUp && card.exitCode === undefined,
    );
    this.#unended = [...this.#unended, ...unended].slice(-MAX_UNENDED);
    call.output = ownOutput(run.script, parts);
  }

  /** By its process, or by its command line where the script did not print that. */
  #takeUnended(ended: ToolCard, process: unknown): ToolCall | undefined {
    if (ended.kind !== 'shell') return undefined;
    const index = this.#unended.findIndex(
      ({ card, status }) =>
        card.kind === 'shell' &&
        status === 'ok' &&
        (card.job ? card.job === process : card.command === ended.command),
    );
    return index < 0 ? undefined : this.#unended.splice(index, 1)[0];
  }
}
