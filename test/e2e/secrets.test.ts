import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { EXTRAS, FORMATS, VIEWS } from '../../src/analysis/export/choices.ts';
import { discoverLogs } from '../../src/ingest/readers/index.ts';
import { filesBelow, readJson, run, succeed } from '../cli.ts';
import { decompressed } from '../decompressed.ts';
import { hasSamples, SAMPLES, scratch } from '../folders.ts';
import { fillSecrets, credentials, generator, PIECE, piecesOf } from '../ingest/redact/credentials.ts';
import { writePlantedLogs } from '../ingest/redact/planted-logs.ts';
import { published } from '../team.ts';

/** Every text below a folder, out of compressed files, ZIPs and the search cache's bundles too. */
function textsBelow(folder: string): [name: string, text: string][] {
  const unpack = (name: string, bytes: Uint8Array): [string, string][] => {
    if (name.endsWith('.bundle')) {
      const end = bytes.length - 4;
      const start = end - Buffer.from(bytes).readUInt32BE(end);
      const keys = JSON.stringify(deserialize(bytes.subarray(start, end)));
      return [[name, keys], ...unpack(`${name}/texts`, bytes.subarray(0, start))];
    }
    if (!name.endsWith('.zip')) return [[name, decompressed(bytes).toString()]];
    return Object.entries(unzipSync(bytes)).flatMap(([member, inner]) => unpack(`${name}/${member}`, inner));
  };
  return Object.entries(filesBelow(folder)).flatMap(([name, bytes]) => unpack(name, bytes));
}

describe('every kind of credential, in every place, for all three agents', () => {
  const folder = scratch();
  /** In lower case, as the search index has them. */
  const namesByPiece = new Map<string, string>();
  const watch = (name: string, secret: string) => {
    for (const piece of piecesOf(secret.toLowerCase())) namesByPiece.set(piece, name);
  };

  function leaksIn(texts: [string, string][]) {
    const leaks = new Set<string>();
    for (const [place, text] of texts) {
      const lower = `${place}\n${text}`.toLowerCase();
      for (const [user] of lower.matchAll(/planted(?:ann|bo|cy)/g)) leaks.add(`${user} in ${place}`);
      for (const [word] of lower.matchAll(/[\w+/=!.:~-]{12,}/g)) {
        for (let at = 0; at + PIECE <= word.length; at++) {
          const name = namesByPiece.get(word.slice(at, at + PIECE));
          if (name) leaks.add(`${name} in ${place}`);
        }
      }
    }
    return [...leaks];
  }

  function plantedLog(index: number) {
    const groups = discoverLogs([join(folder, 'logs')], new Map(), () => {});
    return groups[index % groups.length]!.files[0]!.path;
  }

  let scanned: string[];
  let wroteOnScan: boolean;
  let printed: string;
  beforeAll(() => {
    let seed = 100;
    // New values for each place, or finding one would hide that another was missed.
    const long = () => {
      const all = credentials(++seed);
      for (const { name, secrets } of all) for (const secret of secrets) watch(name, secret);
      return all.map(({ text }) => text).join('\n');
    };
    const short = () => {
      const body = generator(++seed).alnum(36);
      watch('a lone token', body);
      return `ghp_${body}`;
    };
    writePlantedLogs(join(folder, 'logs'), { long, short });
    scanned = [succeed(folder, 'scan', 'logs'), succeed(folder, 'scan', 'logs', '--json')];
    wroteOnScan = readdirSync(folder).length > 1;
    printed = succeed(folder, 'build', 'logs', '--strict');
  });

  it('is planted where this test can see it', () => {
    const seen = leaksIn(textsBelow(join(folder, 'logs'))).map((leak) => leak.replace(/ in \S+$/, ''));
    // Leaks are looked for in words, so numbers in groups are left to the tests of the rules.
    const unspaced = credentials(1).filter(({ secrets }) => !secrets[0]!.includes(' '));
    expect(seen).toEqual(expect.arrayContaining(unspaced.map(({ name }) => name)));
    const site = textsBelow(join(folder, 'dist'))
      .map(([, text]) => text)
      .join();
    for (const agent of ['Claude Code', 'Codex', 'DSH']) expect(site).toContain(`Planted for ${agent}.`);
  });

  it('would be seen in the search cache', () => {
    const bundles = textsBelow(join(folder, '.sessionbook')).filter(([name]) =>
      name.endsWith('.bundle/texts'),
    );
    expect(bundles.join()).toContain('Planted for Codex.');
  });

  it('is listed by `scan`, which prints no secret and writes nothing', () => {
    const { sessions, matches } = JSON.parse(scanned[1]!);
    expect(sessions).toHaveLength(6);
    expect(new Set(matches.map(({ kind }: any) => kind))).toEqual(
      new Set([...credentials(1).map(({ kind }) => kind), 'home path']),
    );
    expect(matches).toContainEqual(expect.objectContaining({ anchor: 't1-s2-c1', field: 'output' }));
    expect(scanned[1]).not.toContain('fingerprint');
    expect(leaksIn([...scanned, printed].map((text) => ['the terminal', text]))).toEqual([]);
    expect(wroteOnScan).toBe(false);
  });

  it.each(['content', 'dist', '.sessionbook'])('is nowhere in %s', (part) => {
    expect(leaksIn(textsBelow(join(folder, part)))).toEqual([]);
  });

  describe.each(FORMATS)('exported as %s', (format) => {
    it.each(VIEWS)('is not in the %s view, from the store or straight from a log', (view) => {
      const roots = published(folder).filter(({ parent }) => !parent);
      const extras = view === 'reasoning' ? ['--with', EXTRAS.join()] : [];
      const subagents = view === 'conversation' ? [] : ['--subagents', 'files'];
      const out = scratch();
      const options = ['--format', format, '--view', view, ...extras, ...subagents, '--output', `${out}/`];
      // Each agent's log takes its turn, which keeps the number of runs down.
      const log = plantedLog(FORMATS.indexOf(format) + VIEWS.indexOf(view));
      const paths = [...roots.map(({ id }) => id), log].map((source) =>
        succeed(folder, 'export', source, ...options),
      );
      const texts = textsBelow(out);
      expect(texts.filter(([, text]) => text.includes('redacted: ')).length).toBeGreaterThanOrEqual(4);
      expect(leaksIn([...texts, ['the terminal', paths.join()]])).toEqual([]);
    });
  });

  it('is in no review pack, listing or search result', () => {
    const out = scratch();
    for (const { id } of published(folder)) succeed(folder, 'review', id, '--output', join(out, `${id}.zip`));
    const shown = [
      succeed(folder, 'list', '--json'),
      succeed(folder, 'search', 'redacted', '--all-hits', '--json'),
    ];
    expect(textsBelow(out).filter(([name]) => name.endsWith('REVIEW.md'))).toHaveLength(6);
    expect(shown[1]).toContain('GitHub token');
    expect(leaksIn([...textsBelow(out), ['the terminal', shown.join()]])).toEqual([]);
  });

  it('leaves a store that a fresh clone does not change', () => {
    const clone = scratch();
    cpSync(join(folder, 'content'), join(clone, 'content'), { recursive: true });
    succeed(clone, 'build', '--no-search');
    expect(filesBelow(join(clone, 'content'))).toEqual(filesBelow(join(folder, 'content')));
  });

  it('applies a new rule to stored sessions whose logs are gone', () => {
    rmSync(join(folder, 'logs'), { recursive: true });
    writeFileSync(
      join(folder, 'sessionbook.config.json'),
      JSON.stringify({ redact: { words: ['Planted for'] } }),
    );
    expect(JSON.parse(succeed(folder, 'scan', '--json')).matches.map(({ kind }: any) => kind)).toEqual([
      'word',
      'word',
      'word',
    ]);
    succeed(folder, 'scan', '--apply');
    succeed(folder, 'build');
    const texts = [...textsBelow(join(folder, 'content')), ...textsBelow(join(folder, 'dist'))];
    expect(texts.filter(([, text]) => text.includes('Planted for')).map(([name]) => name)).toEqual([]);
  });
});

it('stops a build whose note holds a credential, and names the note', () => {
  const folder = scratch();
  const body = generator(1).alnum(36);
  writePlantedLogs(join(folder, 'logs'), { long: () => 'text', short: () => 'name' });
  mkdirSync(join(folder, 'content/notes'), { recursive: true });
  writeFileSync(join(folder, 'content/notes/deploy.mdx'), `---\ntitle: Deploy\n---\n\nUse ghp_${body}\n`);
  const { status, stderr } = run(folder, 'build', 'logs', '--no-search');
  expect(status).not.toBe(0);
  expect(stderr).toMatch(/deploy.*GitHub token/);
  expect(stderr).not.toContain(body);
  expect(existsSync(join(folder, 'dist/index.html'))).toBe(false);
});

describe.skipIf(!hasSamples)('awkward logs', () => {
  it.each(['secret-everywhere', 'secret-after-disable-comment', 'secret-in-hidden-fields', 'not-secrets'])(
    '%s',
    (name) => {
      const folder = scratch();
      cpSync(join(SAMPLES, 'awkward', name), join(folder, 'logs'), { recursive: true });
      for (const [path, bytes] of Object.entries(filesBelow(join(folder, 'logs'))))
        writeFileSync(join(folder, 'logs', path), fillSecrets(bytes.toString()));
      succeed(folder, 'build', 'logs/projects');

      const expected = readJson(folder, 'logs/expected.json');
      const [store, site] = ['content', 'dist'].map((part) =>
        textsBelow(join(folder, part)).flat().join('\n'),
      );
      for (const shown of expected.must_show) expect(store).toContain(shown);
      const lines: string[] = expected.must_not_publish.flatMap((secret: string) => secret.split('\n'));
      expect(lines.filter((line) => store!.includes(line) || site!.includes(line))).toEqual([]);
    },
  );
});
