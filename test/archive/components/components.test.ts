import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { run, succeed, textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { idOf, write, writeLog, writeSettings } from '../../team.ts';

const folder = scratch();
let site: Record<string, string>;

beforeAll(() => {
  writeLog(folder, 1);
  succeed(folder, 'build', 'logs', '--no-search');
  site = textsBelow(join(folder, 'dist'));
});

test('a site without the setting has no script or footer for it', () => {
  expect(site['index.html']).not.toMatch(/components-|<footer/);
});

const file = 'Part.tsx';
const throws = `export default () => { throw new Error('no wick'); };`;
const token = `ghp_${randomBytes(18).toString('hex')}`;

test.each([
  ['a wrong path', { row: 'Prat.tsx' }, '', /Prat\.tsx does not exist\. Correct `components\.row`/],
  ['an Astro file', { header: 'Part.astro' }, '', /Expected a Preact component/],
  ['a syntax error', { row: file }, '\nexport default () => <p>;', /Part\.tsx, line 2/],
  ['no default export', { row: file }, 'export const Row = 1;', /Part\.tsx.*"default"/],
  ['the DOM', { footer: file }, 'export default document.title;', /document is not defined[^]*Part\.tsx/],
  ['a header that throws', { header: file }, throws, /Part\.tsx \(`components\.header`\) failed: no wick/],
  ['a row that throws', { row: file }, throws, /no wick\nIt was drawing the session/],
  ['a card that throws', { cards: { Bash: file } }, throws, new RegExp(`no wick\n.*${idOf(1)}#t1-s2-c1`)],
  ['an inline style', { footer: file }, 'export default () => <p style="color: red" />;', /Security-Policy/],
  ['a secret', { row: file }, `export default () => '${token}';`, /Part\.tsx, line 1, would publish/],
])('%s gets a clear error, and leaves the site as it was', (_, components, source, message) => {
  write(folder, file, source);
  writeSettings(folder, { components });
  const { status, stderr } = run(folder, 'build', '--no-search');
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(status).not.toBe(0);
  expect(textsBelow(join(folder, 'dist'))).toEqual(site);
});
