import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { score, tally } from '../../../scripts/bench/why/score.ts';
import { describeWhy } from '../../../src/analysis/provenance/why.ts';
import { asked } from '../../analysis/journal/sessions.ts';
import { call, edit, prompt, shell, step, text, turn } from '../../builders.ts';
import { succeed } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { TestProject } from './project.ts';

const write = (path, content, more = {}) => call({ kind: 'write', path, content, ...more });
const lines = (...each) => `${each.join('\n')}\n`;

const HEAD = 'export function cartTotal(entries) {';
const GUARD = "  if (entries.length < minimumEntries) throw new Error('empty cart');";
const SUM = '  const subtotal = entries.reduce((sum, entry) => sum + entry.price * entry.quantity, 0);';
const BEFORE = lines(HEAD, '  return null;', '}');
const AFTER = lines(HEAD, GUARD, SUM, '  return null;', '}');
const FIX = ` ${HEAD}\n+${GUARD}\n+${SUM}\n   return null;`;

/** A person wrote src/cart.js, and an agent added two lines that are not yet committed. */
function fixed() {
  const project = new TestProject();
  project.commit({ 'src/cart.js': BEFORE });
  const work = [
    text('Found the root cause: the quantity is ignored.'),
    edit('src/cart.js', FIX),
    shell('npm test'),
  ];
  const id = project.record([asked('Fix the total', ...work)]);
  project.write('src/cart.js', AFTER);
  return { project, id };
}

describe('why on a file', () => {
  it('tells of the call, from a subfolder, with the real command', () => {
    const { project, id } = fixed();
    project.write('../sessionbook.config.json', '{"url": "https://acme.example/book"}');
    const answer = succeed(
      join(project.root, 'src'),
      'why',
      'cart.js:3',
      '--json',
      '--store',
      project.storeDir,
    );
    const url = `https://acme.example/book/sessions/${id}/#t1-s`;
    expect(JSON.parse(answer).matches).toMatchObject([
      {
        id,
        sourceId: 'log-1',
        anchor: 't1-s2-c1',
        url: `${url}2-c1`,
        request: 'Fix the total',
        explanation: 'Found the root cause: the quantity is ignored.',
        evidence: '1 line with the same content',
        person: 'ana',
        nextTest: { result: 'passed', command: 'npm test', url: `${url}3-c1` },
      },
    ]);
  });

  it('follows a rename, a formatter and CRLF, and a move before any commit', async () => {
    const { project } = fixed();
    project.git('mv', 'src/cart.js', 'src/sum.js');
    const wrapped = [
      '\tconst subtotal = entries.reduce(',
      '\t\t(sum, entry) => sum + entry.price * entry.quantity,',
      '\t\t0,',
      '\t)',
    ];
    project.write(
      'src/sum.js',
      ['// Totals', HEAD, GUARD.replaceAll("'", '"'), ...wrapped, '}'].join('\r\n'),
    );
    expect(await project.credits('src/sum.js')).toEqual(['Fix the total: 3-6']);
    project.commit();
    const [match] = (await project.why('src/sum.js:5')).matches;
    expect(match.evidence).toMatch(/reformatted; (moved|renamed) from src\/cart.js/);
  });

  it('credits nobody with what a person typed, corrected or copied', async () => {
    const { project } = fixed();
    project.commit();
    project.write(
      'src/cart.js',
      lines(HEAD, GUARD.replace('<', '<='), SUM, '  return null;', '}', 'other();', SUM),
    );
    project.write('src/copy.js', AFTER);
    expect(await project.credits('src/cart.js')).toEqual(['Fix the total: 3']);
    expect((await project.why('src/copy.js:3')).matches).toEqual([]);
    expect(describeWhy(await project.why('src/cart.js:4'))).toContain('common');
  });

  it('credits a common line only amid the code written with it', async () => {
    const project = new TestProject();
    project.record([asked('Add it', write('a.js', AFTER))]);
    project.commit({ 'a.js': AFTER + lines('function parseCoupon(couponCode) {', '  return null;', '}') });
    expect((await project.why('a.js:4')).matches).toMatchObject([{ basis: ['surrounded'] }]);
    expect(await project.credits('a.js:7')).toEqual([]);
  });

  it.each([
    ['read', [call({ kind: 'read', path: 'a.js' }, { output: AFTER })]],
    ['failed to write', [edit('a.js', FIX, { status: 'failed' }), edit('a.js', FIX, { status: 'denied' })]],
    ['read and wrote back', [shell('cat a.js', AFTER), write('a.js', AFTER)]],
    ['wrote back unread', [write('a.js', AFTER, { overwrote: true })]],
    ['reindented', [edit('a.js', `-${SUM}\n+  ${SUM}`)]],
    ['moved', [write('a.js', AFTER), edit('b.js', AFTER.trimEnd().replace(/^/gm, '-'))]],
    ['printed', [shell(`cat <<'EOF'\n${AFTER}EOF`)]],
  ])('does not credit an agent with lines that it only %s', async (_, calls) => {
    const project = new TestProject();
    project.commit({ 'a.js': AFTER });
    project.record([asked('Look', ...calls)]);
    expect(await project.credits('a.js')).toEqual([]);
  });

  it.each([
    ['a here-document', shell(`cd src && cat > a.js <<'EOF'\n${AFTER}EOF`)],
    ['tee', shell(`cat <<'EOF' | tee src/a.js\n${AFTER}EOF`)],
    ['echo', shell(`echo '${SUM}' >> src/a.js`)],
    ['sed', shell(`sed -i 's/entry.price/entry.price * entry.quantity/' src/a.js`)],
    ['a part of a line', edit('src/a.js', '-entry.price\n+entry.price * entry.quantity')],
  ])('finds what was written through %s', async (_, made) => {
    const project = new TestProject();
    project.record([asked('Add it', made)]);
    project.commit({ 'src/a.js': AFTER });
    expect(await project.credits('src/a.js:3')).toEqual(['Add it: 3']);
  });

  it('prefers the edit that stood to one that was withdrawn', async () => {
    const project = new TestProject();
    project.record([
      asked('Keep', edit('a.js', FIX)),
      { ...asked('Undo', edit('a.js', FIX)), abandoned: true },
    ]);
    project.commit({ 'a.js': AFTER });
    expect(await project.credits('a.js')).toEqual(['Keep: 2-3']);
  });

  it('links to a subagent’s call, under the user’s latest request', async () => {
    const project = new TestProject();
    const delegate = call({ kind: 'delegate' }, { subagents: ['0000000c-0123456789'] });
    const parent = project.record([
      turn([prompt('Look around'), step([shell('ls')]), prompt('Fix the total too'), step([delegate])]),
    ]);
    const id = project.record([asked('Your task', edit('a.js', FIX))], { id: '0000000c-0123456789', parent });
    project.commit({ 'a.js': AFTER });
    expect((await project.why('a.js')).matches).toMatchObject([
      { id, parent, request: 'Fix the total too', url: `sessions/${id}/#t1-s1-c1` },
    ]);
  });
});

describe('why on commits', () => {
  it('finds the work in a squash and in a range, but not in a later reformatting', async () => {
    const { project } = fixed();
    project.git('switch', '-c', 'work');
    project.commit();
    project.commit({ 'notes.md': 'Typed by a person at length\n' });
    project.git('switch', 'main');
    project.git('merge', '--squash', 'work');
    const squashed = project.commit();
    expect(await project.credits(squashed.slice(0, 8))).toEqual(['Fix the total: 2-3']);
    expect(await project.credits('main~1...work')).toEqual(['Fix the total: 2-3']);
    expect(await project.credits(project.commit({ 'src/cart.js': AFTER.replaceAll('  ', '\t') }))).toEqual(
      [],
    );
    expect(await project.credits('main~2')).toEqual([]);
  });

  it('explains removals, and knows a commit by its hash alone', async () => {
    const project = new TestProject();
    project.commit({ 'a.js': AFTER, 'old é.js': BEFORE, 'logo.png': '\0a' });
    project.record([asked('Drop them', edit('a.js', `-${GUARD}`), shell('git rm "old é.js"'))]);
    rmSync(join(project.root, 'old é.js'));
    expect(await project.credits(project.commit({ 'a.js': AFTER.replace(`${GUARD}\n`, '') }))).toEqual([
      'Drop them: a.js',
      'Drop them: old é.js',
    ]);

    const hash = project.commit({ 'logo.png': '\0b' }).slice(0, 7);
    project.record([asked('Commit it', shell('git commit -am Logo', `[main ${hash}] Logo`))]);
    const { matches, files } = await project.why(hash);
    expect(matches).toMatchObject([{ basis: ['commit'], evidence: expect.stringContaining(hash) }]);
    expect(files).toMatchObject([{ path: 'logo.png', explained: false }]);
  });
});

describe('why says what is wrong', () => {
  it.each([
    ['src/cart.js:9', /lines from 1 to 5/],
    ['src', /is a folder/],
    ['src/crat.js:3', /Unknown file or commit "src\/crat.js"/],
    ['main..nothing', /Unknown commit or branch "nothing".*git fetch/],
    ['--output=written', /Unknown file or commit/],
    ['--output=written..HEAD', /Unknown commit/],
    ['$(touch written)', /Unknown file or commit/],
  ])('with %s', async (target, message) => {
    const { project } = fixed();
    await expect(project.why(target)).rejects.toThrow(message);
    expect(existsSync(join(project.root, 'written'))).toBe(false);
  });

  it('outside a checkout, in a shallow clone and for a project that the archive lacks', async () => {
    const { project } = fixed();
    project.commit();
    await expect(project.why('HEAD', '..')).rejects.toThrow(/not in a git checkout/);
    project.git('clone', '--depth=1', pathToFileURL(project.root).href, '../shallow');
    for (const target of ['HEAD', 'HEAD~1'])
      await expect(project.why(target, '../shallow')).rejects.toThrow(/shallow clone.*--unshallow/);
    expect((await project.why('src/cart.js', '../shallow')).matches).toHaveLength(1);

    const other = new TestProject();
    other.record([asked('Hello there')], { cwd: '~/blog' });
    await expect(other.why(other.commit())).rejects.toThrow(
      /no sessions of the project "shop".*--project.*blog/,
    );
  });
});

it('is right on a generated history of agents, people, formatters, renames, rebases and squashes', async () => {
  const { answers, right, distinctive, found } = tally(await score(scratch(), 'test', 8, false));
  expect(distinctive).toBeGreaterThan(100);
  expect(right / answers).toBeGreaterThanOrEqual(0.98);
  expect(found / distinctive).toBeGreaterThanOrEqual(0.9);
}, 120_000);
