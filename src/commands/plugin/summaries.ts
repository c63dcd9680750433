// Summaries by the session's own model, asked for in the background while its journal is open.
import { readSummaries } from '../../archive/summaries/read.ts';
import type { ModelSettings } from '../../archive/summaries/settings.ts';
import { summarise } from '../../archive/summaries/update.ts';
import { redactorOf } from '../../archive/workspace/workspace.ts';
import { messageOf } from '../../model/errors.ts';
import type { ModelSummaries } from '../../model/journal.ts';
import { keyOf } from '../../system/files.ts';
import type { SummaryChoice } from '../../ui/plugin/protocol.ts';
import type { Harness } from './contract.ts';
import type { LiveSession } from './live-sessions.ts';
import { remembered } from './settings.ts';
import { ownStore } from './workspace.ts';

/** Few at once, because the session's own turns share the provider's rate limit. */
const LIMITS = { concurrency: 2, maxCalls: 500 };

export const summaryChoice = (): SummaryChoice => remembered().summaries ?? { enabled: false };

/** For one session. */
export class LiveSummaries {
  isWorking = false;
  fault: string | undefined;
  /** Rises whenever there may be more to read. */
  answers = 0;
  readonly #harness: Harness;
  readonly #id: string;
  #settings: ModelSettings | undefined;
  #lastRound = '';

  constructor(harness: Harness, id: string) {
    this.#harness = harness;
    this.#id = id;
  }

  /** Starts a round if a turn has ended, or the choice has changed. So a fault is not retried before that. */
  update(session: LiveSession): void {
    const choice = summaryChoice();
    const ended = session.tree.session.turns.filter(({ end }) => end !== 'open').length;
    const round = keyOf(choice, ended);
    if (this.isWorking || round === this.#lastRound) return;
    this.#lastRound = round;
    this.#settings = this.fault = undefined;
    if (!choice.enabled) return;
    this.isWorking = true;
    void this.#ask(session, choice)
      .catch((error: unknown) => (this.fault = messageOf(error)))
      .finally(() => (this.isWorking = false));
  }

  async #ask({ tree, workspace }: LiveSession, choice: SummaryChoice): Promise<void> {
    const settings = {
      ...LIMITS,
      language: choice.language ?? 'en',
      model: await this.#harness.modelOf(this.#id),
    };
    this.#settings = settings;
    const { redactText } = redactorOf(workspace);
    const log = { info() {}, warn: (message: string) => void (this.fault = redactText(message)) };
    await summarise(
      { storeDir: ownStore(), settings, trees: [tree], redactText, log },
      async () => async (instructions, material) => {
        if (keyOf(summaryChoice()) !== keyOf(choice)) return { fault: 'the choice was changed' };
        return this.#harness.ask(this.#id, instructions, material).finally(() => this.answers++);
      },
    );
  }

  read({ tree }: LiveSession): ModelSummaries | undefined {
    return summaryChoice().enabled ? readSummaries(ownStore(), tree, this.#settings) : undefined;
  }
}
