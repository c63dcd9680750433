// An invented session with one of everything that an export treats specially.
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import type { Choices } from '../../../src/analysis/export/choices.ts';
import { exportSession } from '../../../src/analysis/export/export.ts';
import { writeHtml } from '../../../src/ui/html-export/write.tsx';
import type { SessionTree } from '../../../src/model/session.ts';
import { call, edit, prompt, reasoning, session, shell, step, text, tree, turn } from '../../builders.ts';

const START = Date.UTC(2026, 2, 4, 9);
export const during = (minute: number) => ({
  startedAt: START + minute * 60_000,
  endedAt: START + (minute + 1) * 60_000,
});
const usage = { input: 1200, output: 80, cacheRead: 0, cacheWrite: 0 };
const model = 'deepseek-v4';
export const CHILD = 'c41d0000-0123456789';

export const shop = () =>
  tree(
    session(
      [
        turn(
          [
            prompt('Checkout retries forever. Cap it at **3** tries.', { superseded: true }),
            { type: 'context', label: 'AGENTS.md', superseded: true },
            step(
              [
                reasoning('The loop is in `retry.ts`.\n\n```ts\nwhile (true)\n```'),
                text('Let me look.'),
                shell('npm test', '\u001b[31mTests  1 failed (1)\u001b[0m', 1),
              ],
              {
                model,
                usage,
                superseded: true,
                attempts: [
                  { error: 'Connection reset', retried: true, blocks: [reasoning('A first, lost thought')] },
                ],
              },
            ),
            step(
              [
                edit('~/shop/src/retry.ts', '-while (true) {\n+while (tries++ < 3) {'),
                shell('npm test', 'Tests  1 passed (1)'),
              ],
              { model, superseded: true },
            ),
            step([text('Capped at three tries. 已完成 ✅')], { model, superseded: true }),
          ],
          during(0),
        ),
        turn(
          [
            { type: 'compaction', summary: 'So far: checkout retries were capped.' },
            prompt('Have someone review it'),
            step(
              [
                reasoning('A fresh pair of eyes.'),
                call(
                  { kind: 'delegate', description: 'Review the cap', prompt: 'Review retry.ts' },
                  { subagents: [CHILD], output: 'No faults.' },
                ),
              ],
              { model },
            ),
            step(
              [
                call({
                  kind: 'todo',
                  items: [
                    { text: 'Review', status: 'done' },
                    { text: 'Update the docs', status: 'pending' },
                  ],
                }),
                call({
                  kind: 'question',
                  questions: [
                    {
                      question: 'Add backoff?',
                      options: [{ label: 'Yes' }, { label: 'No' }],
                      answers: ['No'],
                    },
                  ],
                }),
              ],
              { model },
            ),
            step([text('The review found nothing:\n\n```ts\nconst left = "open";')], { model }),
          ],
          during(2),
        ),
        turn([prompt('Rewrite it in Rust'), step([text('Starting over.')], { model })], {
          ...during(4),
          abandoned: true,
        }),
        turn(
          [
            prompt('', { images: [{ name: 'screen.png', media: `${'a'.repeat(64)}.png` }] }),
            step([reasoning('A stack trace.')], { model, interrupted: true }),
          ],
          { ...during(6), end: 'interrupted' },
        ),
      ],
      {
        title: 'Cap the checkout retries',
        preset: 'standard',
        person: 'Mira',
        startedAt: START,
        children: [CHILD],
      },
    ),
    tree(
      session(
        [
          turn(
            [
              prompt('Review retry.ts', { from: 'agent' }),
              step([reasoning('Off by one? No.'), text('No faults.')], { model }),
            ],
            during(2.5),
          ),
        ],
        { id: CHILD, sourceId: 'c41d0000', title: 'Review the cap', parent: 'abcdef01-0123456789' },
      ),
    ),
  );

const KIT = { css: '/* styles */', script: '/* script */', scriptHash: 'sha256-hash' };

export const sourceOf = (root: SessionTree) => ({
  tree: root,
  version: '1.2.3',
  writeHtml: (selection: Parameters<typeof writeHtml>[0]) =>
    writeHtml(selection, {
      look: { language: 'en', pauseCeiling: 1200 },
      read: async (path) =>
        new TextEncoder().encode(path.startsWith('media/') ? 'pixels' : JSON.stringify(KIT)),
      draft: true,
    }),
});

export const exported = async (root: SessionTree, choices: Partial<Choices> = {}) =>
  (await exportSession(sourceOf(root), choices)).files.map(({ content }) => content).join('');

/** remark is the judge: the exporter does not use it. */
const remark = unified().use(remarkParse).use(remarkGfm);
export const parseMarkdown = (markdown: string) => remark.parse(markdown).children as any[];
export const textOf = (node: any): string =>
  node.type === 'html' ? '' : (node.value ?? node.children?.map(textOf).join('') ?? '');
