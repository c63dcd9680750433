import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { contained } from '../../../src/analysis/export/formats/contain.ts';
import { reviewSession } from '../../../src/analysis/export/review.ts';
import { call, prompt, reasoning, session, shell, step, text, tree, turn } from '../../builders.ts';
import { exported, parseMarkdown, sourceOf, textOf } from './fixture.ts';

const PIECES = [
  '```',
  '````',
  '~~~',
  '```js',
  '``` a`b',
  '`',
  '``',
  '<!--',
  '-->',
  '<div>',
  '</div>',
  '<details>',
  '<script>',
  '</script>',
  '<pre',
  '<?',
  '<![CDATA[',
  '<!X',
  '<b>',
  '<x y="',
  '<search>',
  '# ',
  '## ',
  '### ',
  'Turn 2',
  'Human',
  'Assistant',
  '**Hu**man',
  '&#72;uman',
  'Journal',
  '---',
  '===',
  '-',
  '[a]: /b',
  '[a',
  ']: c',
  '[^n]: note',
  '[^n]:',
  '[x](y)',
  '> ',
  '- ',
  '1. ',
  '2) ',
  '* ',
  '| a | b |',
  '|-|-|',
  '|',
  ' ',
  '  ',
  '   ',
  '    ',
  '\t',
  '\\',
  '*',
  '_',
  '#',
  'word',
  '字',
  '$&',
  '\u2028',
  '\u00a0',
  '\r',
  '\r\n',
  '\0',
  '\u001b[31m',
  '\u0085',
];
const line = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));
const hostile = fc.array(line, { minLength: 1, maxLength: 7 }).map((lines) => lines.join('\n'));
const OURS = /^(Turn \d+|Human|Assistant|Journal|Index|Step \d+ \(t\d+-s\d+\))$/;
const RUNS = Number(process.env.RUNS ?? 1);

const outline = (markdown: string) =>
  parseMarkdown(markdown)
    .filter((node) => node.type === 'heading')
    .map(textOf)
    .filter((words) => OURS.test(words));
const typesIn = (node: any): string[] => [node.type, ...(node.children ?? []).flatMap(typesIn)];
const withoutFrontMatter = (markdown: string) => markdown.slice(markdown.indexOf('\n---\n') + 5);

test('no message reaches past its section, defines a link or poses as a heading', async () => {
  await fc.assert(
    fc.property(hostile, (message) => {
      const kept = message.replace(/[^\P{Cc}\n\t]/gu, '').trimEnd();
      const markdown = `## Human\n\n${contained(kept)}\n\n## Assistant\n\nend\n`;
      expect(markdown).toContain(kept);
      expect(outline(markdown)).toEqual(['Human', 'Assistant']);
      const nodes = parseMarkdown(markdown);
      expect(nodes.flatMap(typesIn).filter((type) => /definition/i.test(type))).toEqual([]);
      expect(nodes.filter(({ type }) => type === 'html')).toEqual([]);
    }),
    { seed: 6, numRuns: 1500 * RUNS },
  );
});

test('ordinary Markdown is left as it is, and an open fence is closed', () => {
  for (const message of [
    '## Summary\n\nUse `Array<string>` or Promise<void>.\n\n## Step 1: install',
    '1. Run:\n   ```sh\n   # Human\n   npm test\n   ```\n2. Done',
    '| a | b |\n|---|---|\n| 1<br>2 | [x](https://example.com) |',
    '```html\n<script>\n[a]: b\n```',
    '## Turn 3D rendering off\n\n## Subagents',
  ])
    expect(contained(message)).toBe(message);
  expect(contained('Look:\n~~~~\ncode')).toBe('Look:\n~~~~\ncode\n~~~~');
  expect(contained('A <details> tag')).toBe('```markdown\nA <details> tag\n```');
});

const hostileSession = fc
  .tuple(hostile, fc.array(fc.tuple(hostile, hostile, hostile), { minLength: 1, maxLength: 5 }))
  .map(([title, turns]) =>
    tree(
      session(
        turns.map(([a, b, c]) =>
          turn([
            prompt(a, { files: [b] }),
            { type: 'report', label: c, text: b },
            step([
              reasoning(`${b}.`),
              shell(c, a),
              call({ kind: 'write', path: a, content: b }, { tool: c }),
              call({ kind: 'todo', items: [{ text: b, status: 'pending' }] }),
              call({ kind: 'plan', plan: c }, { output: a }),
              text(`${c}.`),
              text(a),
            ]),
          ]),
        ),
        { title: `On ${title}`, project: title },
      ),
    ),
  );

test('whatever a session says, the outline, the front matter and the line index hold', async () => {
  await fc.assert(
    fc.asyncProperty(hostileSession, fc.constantFrom('full', 'reasoning' as const), async (root, view) => {
      const markdown = await exported(root, { view, extras: ['prompts', 'answers', 'tools'] });
      const turns = root.session.turns.map(({ number: n }) => [`Turn ${n}`, 'Human', `Step 1 (t${n}-s1)`]);
      expect(outline(withoutFrontMatter(markdown))).toEqual([
        'Index',
        ...(view === 'full' ? ['Journal'] : []),
        ...turns.flat(),
      ]);
      expect(parseYaml(markdown.slice(4, markdown.indexOf('\n---\n'))).project).toBe(root.session.project);
      expect(markdown).not.toMatch(/[^\P{Cc}\n\t]/u);

      const skipped = markdown.split('\n').length - withoutFrontMatter(markdown).split('\n').length;
      const nodes = parseMarkdown(withoutFrontMatter(markdown));
      const starts = nodes
        .filter((node) => node.type === 'heading' && /^Turn \d+$/.test(textOf(node)))
        .map((node) => node.position.start.line + skipped);
      const ends = [...starts.slice(1).map((start) => start - 2), markdown.split('\n').length - 1];
      const rows = nodes.find(({ type }) => type === 'table').children.slice(1);
      expect(rows.map((row: any) => row.children.slice(0, 3).map(textOf).map(Number))).toEqual(
        starts.map((start, at) => [at + 1, start, ends[at]]),
      );
    }),
    { seed: 6, numRuns: 60 * RUNS },
  );
});

test('a conversation keeps its sections, whatever is said in them', async () => {
  await fc.assert(
    fc.asyncProperty(hostileSession, async (root) => {
      const markdown = await exported(root, { view: 'conversation' });
      expect(outline(markdown.slice(markdown.indexOf('\n')))).toEqual(
        root.session.turns.flatMap(() => ['Human', 'Assistant']),
      );
    }),
    { seed: 6, numRuns: 60 * RUNS },
  );
});

test('reasoning is verbatim', async () => {
  await fc.assert(
    fc.asyncProperty(hostile, async (raw) => {
      const thought = `${raw.replace(/[^\P{Cc}\n\t]/gu, '')} `;
      const markdown = await exported(tree(session([turn([step([reasoning(thought)])])])), {
        view: 'reasoning',
      });
      expect(parseMarkdown(markdown).at(-1).value).toBe(thought);
    }),
    { seed: 6, numRuns: 60 * RUNS },
  );
});

test('the windows of a review cover every turn once, by exact lines', async () => {
  await fc.assert(
    fc.property(hostileSession, fc.integer({ min: 1, max: 4 }), hostile, (root, window, focus) => {
      const [plan, body] = reviewSession(sourceOf(root), { window, focus }).files.map(
        ({ content }) => content,
      ) as [string, string];
      const lines = body.split('\n').slice(0, -1);
      const rows = parseMarkdown(plan)
        .find(({ type }) => type === 'table')
        .children.slice(1);
      const windows = rows.map((row: any) => textOf(row.children[2]).split('-').map(Number)) as [
        number,
        number,
      ][];
      const seen = windows.map(([first, last]) =>
        outline(lines.slice(first - 1, last).join('\n')).filter((words) => words.startsWith('Turn')),
      );
      const turns = root.session.turns.map(({ number }) => `Turn ${number}`);
      expect(seen).toEqual(
        Array.from({ length: Math.ceil(turns.length / window) }, (_, at) =>
          turns.slice(at * window, (at + 1) * window),
        ),
      );
      expect(windows.map(([first]) => lines[first - 1])).toEqual(seen.map(([first]) => `## ${first}`));
      expect(windows.map(([, last]) => last)).toEqual([
        ...windows.slice(1).map(([first]) => first - 2),
        lines.length,
      ]);
    }),
    { seed: 6, numRuns: 40 * RUNS },
  );
});

test('a background command is still running only until it has an exit code', async () => {
  const written = (exitCode?) =>
    exported(
      tree(session([turn([step([call({ kind: 'shell', command: 'make', running: true, exitCode })])])])),
    );
  expect(await written()).toContain('still running');
  expect(await written(1)).not.toContain('still running');
});
