import { describe, expect, it } from 'vitest';
import { commitOf, keyLinesOf } from '../../../src/analysis/journal/index.ts';
import { inferredEditsOf } from '../../../src/analysis/journal/shell/edits.ts';
import { mainInvocationOf } from '../../../src/analysis/journal/shell/invocations.ts';
import { pullRequestOf } from '../../../src/analysis/journal/shell/shipping.ts';
import { shell } from '../../builders.ts';

describe('inferred edits', () => {
  const edited = (command: string, exitCode = 0) =>
    inferredEditsOf(shell(command, '', exitCode), '~/shop').map(({ path, action }) =>
      action === 'delete' ? `-${path}` : path,
    );

  it.each([
    ["sed -i '' 's/a/b/' src/a.ts b.ts", ['src/a.ts', 'b.ts']],
    ["cd src && sed -i.bak -e 's/a/b/' -e 's/c/d/' ../a.ts", ['a.ts']],
    ["perl -pi -e 's/a/b/' ~/shop/a.pl", ['a.pl']],
    ["cat > 'my notes.md' <<'EOF'\nrm b.ts > c.ts\nEOF", ['my notes.md']],
    ['echo a | tee -a a.txt', ['a.txt']],
    ['git mv a.ts lib/', ['-a.ts', 'lib/a.ts']],
    ['rm -f a.ts *.tmp "$FILE"', ['-a.ts']],
    ["sed -n '1,5p' a.ts", []],
    ['npm test > /tmp/out.txt 2>&1; ls 2>/dev/null >&2; make > build.log', []],
    ['echo "a > b.ts"; [[ a > b ]]', []],
    ['git rm --cached a.ts; rm -rf node_modules', []],
  ])('%j', (command, paths) => expect(edited(command)).toEqual(paths));

  it('leaves out what a failed line may not have done', () => {
    expect(edited('rm a.ts', 1)).toEqual([]);
    expect(edited('make && rm a.ts', 1)).toEqual([]);
    expect(edited("sed -i 's/a/b/' a.ts && npm test", 1)).toEqual(['a.ts']);
  });
});

describe('commits and pull requests', () => {
  it('takes the hash and subject from git, also when a later push fails', () => {
    const call = shell(
      'git commit -am x && git push',
      '[main (root-commit) 1a2b3c4] Fix totals\nrejected',
      1,
    );
    expect(commitOf(call)).toEqual({ hash: '1a2b3c4', message: 'Fix totals', branch: 'main' });
  });

  it('takes a quiet commit’s subject from its command', () => {
    const call = shell(`git -C api commit -q -m "$(cat <<'EOF'\nFix totals\n\nWhy.\nEOF\n)"`);
    expect(commitOf(call)).toEqual({ message: 'Fix totals' });
  });

  it.each([
    shell('git commit -m x', 'nothing to commit', 1),
    shell('git commit -m x || true', 'hook failed'),
    shell('git commit --dry-run -m x'),
    shell('echo git commit; cat log', '[main 1a2b3c4] x'),
  ])('claims none for $card.command', (call) => expect(commitOf(call)).toBeUndefined());

  it('counts a pull request only when it was opened', () => {
    const url = 'https://git.example/shop/pull/12';
    expect(pullRequestOf(shell('gh pr create --title "Fix totals"', url))).toEqual({
      url,
      number: 12,
      title: 'Fix totals',
    });
    expect(pullRequestOf(shell('gh pr create', `a pull request already exists:\n${url}`, 1))).toBeUndefined();
    expect(pullRequestOf(shell('gh pr view 12', url))).toBeUndefined();
  });
});

it.each([
  ['cd web && npm run -s lint -- src', 'npm run lint'],
  ['FOO=1 npx tsc --noEmit | head', 'tsc'],
  ['git -C api push origin main', 'git push'],
  ['uv run python3 -m pytest a.py', 'pytest'],
  ['gh pr create --fill', 'gh pr create'],
  ['cd nowhere', 'cd'],
])('names %j as %j', (command, name) =>
  expect(mainInvocationOf({ kind: 'shell', command })?.name).toBe(name),
);

it('picks the key lines of a failure, or else the last ones', () => {
  const output =
    '✓ handles errors\n\u001b[31mFAIL\u001b[0m cart.test.ts\nAssertionError: 3 is not 4\n  at run (a.js:1)\nDone';
  expect(keyLinesOf({ output })).toEqual(['FAIL cart.test.ts', 'AssertionError: 3 is not 4']);
  expect(keyLinesOf({ output: 'a\nb\nc\n\n' }, 2)).toEqual(['b', 'c']);
});
