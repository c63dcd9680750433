// Two clones of one archive, with real git between them.
import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AGENTS, wordsOf } from './agents.ts';
import { TestArchive } from './archive.ts';

const runs = { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 5) };

function git({ folder }: TestArchive, ...args: string[]) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' };
  return spawnSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', env }).stdout;
}

function commit(archive: TestArchive) {
  git(archive, 'add', '--all', '--', ':!logs');
  git(archive, 'commit', '--allow-empty', '-m', 'Update');
}

/** Returns the files that git could not merge, which the next import mends. */
async function pull(into: TestArchive, from: TestArchive) {
  for (const each of [into, from]) commit(each);
  git(into, 'pull', '--no-rebase', '--no-edit', '--allow-unrelated-histories', from.folder, 'main');
  const conflicts = git(into, 'diff', '--name-only', '--diff-filter=U');
  await into.import();
  commit(into);
  return conflicts;
}

function twoClones() {
  const clones = [new TestArchive(), new TestArchive()] as const;
  for (const clone of clones) git(clone, 'init', '-b', 'main');
  return clones;
}

const action = fc.record({
  kind: fc.constantFrom('import', 'import', 'import', 'pull', 'pull', 'remove', 'remove a turn'),
  who: fc.nat(1),
  n: fc.integer({ min: 1, max: 2 }),
  turn: fc.integer({ min: 1, max: 4 }),
  isNamed: fc.boolean(),
});

describe.each(AGENTS)('$agent', ({ fileOf, logOf }) => {
  const logs = (n: number, turns: number) => ({ [fileOf(n)]: logOf(n, wordsOf(n, turns)) });

  test('random imports, removals and merges never lose a turn or bring back a removed one', async () => {
    const property = fc.asyncProperty(
      fc.array(action, { minLength: 6, maxLength: 12, size: 'max' }),
      async (actions) => {
        const clones = twoClones();
        const [added, removed] = [new Set<string>(), new Set<string>()];
        for (const { kind, who, n, turn, isNamed } of actions) {
          const [own, other] = [clones[who]!, clones[1 - who]!];
          const session =
            own.archive &&
            own.ids.map((id) => own.session(id)).find((each) => JSON.stringify(each).includes(`wick${n}x`));
          if (kind === 'pull') await pull(own, other);
          else if (kind === 'import') {
            await own.import(logs(n, turn), isNamed ? `person ${who}` : undefined);
            for (const word of wordsOf(n, turn)) added.add(word);
          } else if (session && kind === 'remove') {
            await own.remove(session.id);
            for (const word of wordsOf(n, 4)) removed.add(word);
          } else if (session?.turns.some(({ number }) => number === turn)) {
            await own.remove(session.id, [turn]);
            removed.add(wordsOf(n, turn).at(-1)!);
          }
        }
        await pull(...clones);
        await pull(clones[1], clones[0]);
        for (const clone of clones) {
          expect(clone.problems.filter(({ severity }) => severity === 'damage')).toEqual([]);
          expect(new Set(clone.text().match(/wick\dx\dz/g))).toEqual(added.difference(removed));
          expect(clone.text()).not.toMatch(/<{7}|"edited"/);
          const answers = clone.ids.flatMap((id) =>
            JSON.stringify(clone.session(id).turns).match(/(?<=Trimmed )\w+/g),
          );
          expect(answers.sort()).toEqual([...added.difference(removed)].sort());
        }
      },
    );
    await fc.assert(property, runs);
  });

  test('importing a teammate’s session under another name moves nothing, and merges cleanly', async () => {
    const [ours, theirs] = twoClones();
    await ours.import(logs(1, 1), 'ops');
    await pull(theirs, ours);
    const before = theirs.files();
    await theirs.import(logs(1, 1), 'web');
    expect(theirs.files()).toEqual(before);
    expect(theirs.problems).toMatchObject([{ message: expect.stringContaining('sessionbook credit "web"') }]);

    await theirs.import(logs(1, 3), 'web');
    expect(theirs.files()).toMatchObject(before);
    await ours.import(logs(1, 2), 'ops');
    expect(await pull(ours, theirs)).toBe('');
    expect(ours.session()).toMatchObject({ person: 'ops', turns: { length: 3 } });
  });
});
