// Invents one session, as a scenario that the demo's writers turn into a log.
import { type Call, type Scenario, shell, type Step, todos, type Turn } from '../../demo/scenario.ts';
import { type Dice, many } from './dice.ts';
import type { Library, SourceFile } from './library.ts';

const PROJECTS = ['api', 'checkout', 'console', 'infra', 'ledger', 'mailer', 'reports', 'website'];
const COMMANDS = ['npm test --', 'npx eslint', 'git diff --', 'node', 'tail -n 40'];
const MODELS = { dsh: 'deepseek-v4', 'claude-code': 'claude-sonnet-4-5' };
const FIRST_START = Date.UTC(2026, 0, 1);
const START_INTERVAL = 3 * 3_600_000;

export type Format = keyof typeof MODELS;
export const FORMATS = Object.keys(MODELS) as Format[];

/** Words that only one session holds, for timing and checking a search. */
export interface Needles {
  prompt: string;
  tool: string;
}

class Author {
  readonly #dice: Dice;
  readonly #library: Library;

  constructor(dice: Dice, library: Library) {
    this.#dice = dice;
    this.#library = library;
  }

  phrase(): string {
    return (this.#prose(1).match(/\p{L}+/gu) ?? []).slice(0, 5 + this.#dice.below(5)).join(' ');
  }

  turn(): Turn {
    const work = many(this.#dice.around(4, 60), () => this.#step());
    return { prompt: this.#prose(this.#dice.around(1, 6)), steps: [...work, { say: this.#answer() }] };
  }

  #prose(paragraphs: number): string {
    return many(paragraphs, () => this.#dice.oneOf(this.#library.paragraphs)).join('\n\n');
  }

  #excerpt(usualLines: number): SourceFile & { line: number; text: string } {
    const { path, lines: all } = this.#dice.oneOf(this.#library.files);
    const length = this.#dice.around(usualLines, Math.min(all.length, 400));
    const start = this.#dice.below(all.length - length + 1);
    const lines = all.slice(start, start + length);
    return { path, lines, line: start + 1, text: lines.join('\n') };
  }

  #answer(): string {
    const extras = [
      () => `## ${this.phrase()}`,
      () => many(4, () => `- \`${this.#excerpt(1).path}\`: **${this.phrase()}**`).join('\n'),
      () => `~~~~ts\n${this.#excerpt(10).text}\n~~~~`,
    ].filter(() => this.#dice.chance(0.5));
    return [...extras.map((write) => write()), this.#prose(3)].join('\n\n');
  }

  #step(): Step {
    return {
      think: this.#dice.chance(0.5) ? this.#prose(this.#dice.around(3, 20)) : undefined,
      say: this.#dice.chance(0.5) ? this.#prose(1) : undefined,
      calls: [this.#call()],
    };
  }

  /** Mostly commands, reads and edits. */
  #call(): Call {
    const percentile = this.#dice.below(100);
    if (percentile < 30) {
      const { path, text } = this.#excerpt(20);
      const exitCode = this.#dice.chance(0.1) ? 1 : 0;
      return shell(this.phrase(), `${this.#dice.oneOf(COMMANDS)} ${path}`, text, exitCode);
    }
    if (percentile < 60) return this.#fileCall('read', 70);
    if (percentile < 80) {
      const { path, line, lines, text } = this.#excerpt(9);
      const after = lines.with(this.#dice.below(lines.length), this.#excerpt(5).text).join('\n');
      return { tool: 'edit', path, line, before: text, after };
    }
    if (percentile < 90) {
      const found = many(this.#dice.around(8, 60), () => this.#excerpt(1));
      const pattern = this.phrase().split(' ').at(-1) ?? '';
      return {
        tool: 'grep',
        pattern,
        hits: found.map(({ path, line, lines }) => [path, line, lines[0] ?? '']),
      };
    }
    if (percentile < 95) return this.#fileCall('write', 50);
    return todos(
      many(4, () => this.phrase()),
      this.#dice.below(5),
    );
  }

  #fileCall(tool: 'read' | 'write', usualLines: number): Call {
    const { path, text } = this.#excerpt(usualLines);
    return { tool, path, text };
  }
}

export function inventSession(
  dice: Dice,
  library: Library,
  { number, format, turnCount }: { number: number; format: Format; turnCount?: number },
): { scenario: Scenario; needles: Needles } {
  const author = new Author(dice, library);
  const turns = many(turnCount || dice.around(4, 200, 0.6), () => author.turn());
  const rareWord = (): string => many(12, () => dice.oneOf([...'abcdefghijklmnopqrstuvwxyz'])).join('');
  const needles = { prompt: rareWord(), tool: rareWord() };
  dice.oneOf(turns).prompt += ` It concerns ${needles.prompt}.`;
  dice.oneOf(turns).steps.unshift({ calls: [shell('Show the release', 'cat RELEASE', needles.tool)] });
  const scenario: Scenario = {
    agent: format,
    model: MODELS[format],
    person: 'dev',
    cwd: `/home/dev/${dice.oneOf(PROJECTS)}`,
    // The writers take a log's ids from its title, so no two may be alike.
    title: `${author.phrase()} (${number})`,
    start: new Date(FIRST_START + number * START_INTERVAL).toISOString(),
    turns,
  };
  return { scenario, needles };
}
