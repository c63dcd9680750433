// Agents and people take turns at one repository. The agents leave logs, which never show a commit.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeClaudeCode } from '../../demo/claude-code.ts';
import { writeCodex } from '../../demo/codex.ts';
import { writeDsh } from '../../demo/dsh.ts';
import { type Call, type Scenario, shell, type Turn } from '../../demo/scenario.ts';
import { Dice, many } from '../corpus/dice.ts';
import {
  inventFile,
  inventRoutine,
  inventStatement,
  type Routine,
  type SourceFile,
  STYLES,
  textOf,
} from './program.ts';
import { Repository } from './repository.ts';

const WRITERS = { dsh: writeDsh, 'claude-code': writeClaudeCode, codex: writeCodex };
const HOUR = 3_600_000;

export class History {
  readonly repository: Repository;
  readonly files: SourceFile[] = [];
  readonly logs: string[] = [];
  readonly #dice: Dice;
  readonly #seed: string;
  #count = 0;

  constructor(root: string, seed: string) {
    this.repository = new Repository(root);
    this.#dice = new Dice(seed);
    this.#seed = seed;
  }

  #newPath(): string {
    return `src/${this.#dice.oneOf(['core', 'web', 'jobs'])}/part-${++this.#count}.js`;
  }

  #insert<Item>(list: Item[], item: Item): void {
    list.splice(this.#dice.below(list.length + 1), 0, item);
  }

  #take<Item>(list: Item[]): Item[] {
    return list.length > 1 ? list.splice(this.#dice.below(list.length), 1) : [];
  }

  /** What agents and people both do. */
  #change(file: SourceFile, author: string | undefined): void {
    const dice = this.#dice;
    const { body }: Routine = dice.oneOf(file.routines);
    const add = (): void => this.#insert(body, inventStatement(dice, author));
    dice.oneOf([
      add,
      () => this.#insert(file.routines, inventRoutine(dice, author)),
      () => [this.#take(body), add()],
      () => this.#take(file.routines).forEach((routine) => this.#insert(file.routines, routine)),
      () => {
        const statement = body.find(({ code, formerAuthor }) => / [<+] /.test(code) && !formerAuthor);
        if (!statement) return add();
        const code = statement.code.replace(' < ', ' <= ').replace(' + ', ' - ');
        Object.assign(statement, { code, author, formerAuthor: statement.author ?? 'a person' });
      },
    ])();
  }

  async #agentTurn(agent: Scenario['agent']): Promise<Turn> {
    const [dice, prompt] = [this.#dice, `Do task ${++this.#count}`];
    const isNew = dice.chance(0.12);
    const file = isNew ? inventFile(dice, this.#newPath(), prompt) : dice.oneOf(this.files);
    const before = isNew ? '' : await textOf(file);
    if (isNew) this.files.push(file);
    else this.#change(file, prompt);
    const [{ path }, after] = [file, await textOf(file)];
    const useShell = agent === 'codex' || dice.chance(0.3);
    const read: Call = useShell
      ? shell('Read it', `cat ${path}`, before)
      : { tool: 'read', path, text: before };
    const whole: Call = useShell
      ? shell('Write it', `cat > ${path} <<'EOF'\n${after}EOF`, '')
      : { tool: 'write', path, text: after };
    const write: Call =
      isNew || before === after || dice.chance(0.2) ? whole : { tool: 'edit', path, line: 1, before, after };
    const calls = isNew ? [write] : [read, write];
    return { prompt, steps: [...calls.map((call) => ({ calls: [call] })), { say: 'It is done.' }] };
  }

  async #session(): Promise<void> {
    const agent = this.#dice.oneOf(['dsh', 'claude-code', 'codex'] as const);
    const turns: Turn[] = [];
    for (let left = 1 + this.#dice.below(4); left > 0; left--) turns.push(await this.#agentTurn(agent));
    const [title, start] = [`${this.#seed} ${this.#count}`, new Date(this.repository.time).toISOString()];
    this.logs.push(
      ...WRITERS[agent]({ agent, person: 'dev', cwd: '/home/dev/shop', title, start, model: 'model', turns }),
    );
  }

  #byHand(): void {
    const dice = this.#dice;
    const [file, other] = [dice.oneOf(this.files), dice.oneOf(this.files)];
    const change = (): void => this.#change(file, undefined);
    const retype = (): void => {
      const { code, common } = dice.oneOf(dice.oneOf(dice.oneOf([file, other]).routines).body);
      this.#insert(dice.oneOf(file.routines).body, { code, common });
    };
    dice.oneOf([
      change,
      change,
      retype,
      () => (dice.chance(0.3) ? this.files.push(inventFile(dice, this.#newPath(), undefined)) : change()),
      () => this.#take(file.routines).forEach((routine) => this.#insert(other.routines, routine)),
      () => (file.path = this.#newPath()),
      () => (file.style = dice.oneOf(STYLES)),
    ])();
  }

  async #commit(): Promise<void> {
    this.repository.time += HOUR;
    rmSync(join(this.repository.root, 'src'), { recursive: true, force: true });
    for (const file of this.files) this.repository.write(file.path, await textOf(file));
    this.repository.commit();
    this.repository.time += HOUR;
  }

  /** Main moves on meanwhile. The branch is then rebased, squashed or merged. */
  async #branch(): Promise<void> {
    const { repository } = this;
    repository.git('switch', '--quiet', '--force-create', 'work');
    for (let round = 0; round < 3; round++) {
      await this.#session();
      if (this.#dice.chance(0.6)) await this.#commit();
      many(this.#dice.below(4), () => this.#byHand());
      await this.#commit();
    }
    repository.git('switch', '--quiet', 'main');
    repository.commit({ 'NOTES.md': `Release ${this.#count}\n` });
    const way = this.#dice.oneOf(['rebase', 'squash', 'merge']);
    if (way === 'rebase') repository.git('rebase', '--quiet', 'main', 'work');
    repository.git('switch', '--quiet', 'main');
    repository.git('merge', '--quiet', way === 'squash' ? '--squash' : '--no-edit', 'work');
    if (way === 'squash') repository.commit();
  }

  /** Each branch has three sessions. */
  async play(branches: number): Promise<void> {
    this.files.push(...many(3, () => inventFile(this.#dice, this.#newPath(), undefined)));
    await this.#commit();
    for (let branch = 0; branch < branches; branch++) await this.#branch();
  }
}
