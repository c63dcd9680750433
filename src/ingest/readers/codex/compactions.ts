// Compactions, whose summary and tokens are first logged like any reply's.
import type { Usage } from '../../../model/primitives.ts';
import type { Step } from '../../../model/step.ts';
import { asString, type JsonObject } from '../json.ts';
import { withoutMarks } from './markup.ts';
import type { RolloutRecord } from './rollout.ts';
import type { Turns } from './turns.ts';

const SUMMARY_PREFACE = /^Another language model started to solve this problem[^\n]*\n/;

export class Compactions {
  #turns: Turns;
  /** By the id of the response that made each compaction. */
  #usage = new Map<unknown, Usage | undefined>();

  constructor(turns: Turns) {
    this.#turns = turns;
  }

  expect(records: RolloutRecord[]): void {
    for (const { payload } of records) {
      if (payload.compaction_response_id) this.#usage.set(payload.compaction_response_id, undefined);
    }
  }

  /** Takes the usage of a response if that made a compaction. */
  claim(responseId: unknown, usage: Usage | undefined): boolean {
    const isClaimed = this.#usage.has(responseId) && !this.#usage.get(responseId);
    if (isClaimed) this.#usage.set(responseId, usage);
    return isClaimed;
  }

  compact({ message, compaction_response_id: responseId }: JsonObject): void {
    const summary = withoutMarks(asString(message) ?? '').replace(SUMMARY_PREFACE, '');
    const written = this.#takeSummary(summary);
    const usage = this.#usage.get(responseId) ?? written?.usage;
    this.#turns.transcript.supersede();
    this.#turns.payer = this.#turns.add({ type: 'compaction', summary, model: this.#turns.model, usage });
  }

  /** A local compaction first logs its summary as a reply. Returns the step that held nothing else. */
  #takeSummary(summary: string): Step | undefined {
    const step = this.#turns.transcript.entries.at(-1);
    if (step?.type !== 'step') return undefined;
    const last = step.blocks.at(-1);
    if (last?.type !== 'text' || last.text.trim() !== summary.trim()) return undefined;
    step.blocks.pop();
    if (step.blocks.length > 0) return undefined;
    this.#turns.transcript.entries.pop();
    return step;
  }
}
