import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readNotes } from '../../../src/archive/notes/read.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { scratch } from '../../folders.ts';

async function read(files: Record<string, string>) {
  const workspace = await openWorkspace({ storeDir: join(scratch(), 'content') });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace.notesDir, name)), { recursive: true });
    writeFileSync(join(workspace.notesDir, name), content);
  }
  return readNotes(workspace);
}

const NOTE =
  '---\ntitle: 404\ndate: 2026-03-14\n---\n\nThe **cart**\nbroke.\n\n<Turn at="abc#t1" />\n\n- `npm test`\n';

describe('reading notes', () => {
  it('finds none where there is no folder', async () => expect(await read({})).toEqual([]));

  it.each([
    ['clean', NOTE],
    ['with a BOM and CRLF', `\ufeff${NOTE.replaceAll('\n', '\r\n')}`],
  ])('reads a note saved %s', async (_, source) => {
    expect(await read({ '2026/Cart Post-mortem.mdx': source })).toMatchObject([
      {
        slug: '2026-cart-post-mortem',
        url: 'notes/2026-cart-post-mortem/',
        title: '404',
        text: 'The cart broke.\nnpm test',
        references: [{ component: 'Turn', address: 'abc#t1', line: 9 }],
      },
    ]);
  });

  it('leaves out a note whose front matter says draft, even a broken one', async () => {
    const notes = await read({
      'a.md': '---\ndraft: true\n---\nHalf a <Turn',
      'b.md': '\ufeff\r\n---\r\ntitle: Later\r\ndraft: "Yes" # until May\r\n---\r\n',
      'c.md': '---\ndraft: false\n---\ndraft: true',
    });
    expect(notes.map(({ slug }) => slug)).toEqual(['c']);
  });

  it('takes a missing title from the heading or the name, skips drafts, and puts the newest first', async () => {
    const notes = await read({ 'a.md': '# 复盘\n\nText', '部署.mdx': '', 'z.mdx': NOTE, '_draft.mdx': '<' });
    expect(notes.map(({ title, url, body }) => [title, url, body.slice(0, 4)])).toEqual([
      ['404', 'notes/z/', 'The '],
      ['复盘', 'notes/a/', 'Text'],
      ['部署', 'notes/%E9%83%A8%E7%BD%B2/', ''],
    ]);
  });

  it('leads a link to another note’s file to its page', async () => {
    const [note] = await read({ 'a.mdx': '[b.mdx](how/b.mdx#top)', 'how/b.mdx': '' });
    expect(note?.body).toBe('[b.mdx](../../notes/how-b/#top)');
  });

  it.each([
    ['Text\n\nif a <3 b', /a\.mdx, line 3: This is not valid MDX.*backticks/s],
    ['Text\n\n<div>\n\nopen', /a\.mdx, line 3: This is not valid MDX.*closing tag/s],
    ['---\ndate: soon\n---', /a\.mdx, line 1: .*`date`: Expected a day/],
    ['---\ntitle: a: b\n---', /a\.mdx, line 1: The front matter is not valid YAML/],
    ['<Trun at="abc#t1" />', /There is no component <Trun>/],
    ['Hello {name}', /MDX reads \{name\} as code/],
    ['<Turn />', /<Turn> needs an address/],
    ['import x from "./x"', /A note cannot import/],
    ['<p style="color: red">x</p>', /security policy/],
    ['![x](gone.png)', /The image gone\.png does not exist/],
    ['![x](../outside.png)', /must be a PNG.*inside/],
    ['[x](gone.mdx)', /There is no note gone\.mdx/],
  ])('refuses %j with the place and what to do', async (source, message) => {
    await expect(read({ 'a.mdx': source, '../outside.png': '' })).rejects.toThrow(message);
  });

  it('refuses two notes with one address', async () => {
    await expect(read({ 'a b.mdx': '', 'a-b.mdx': '' })).rejects.toThrow(/same address/);
  });

  it('refuses a secret without repeating it', async () => {
    const secret = randomBytes(12).toString('hex');
    const error = await read({ 'a.mdx': `Text\n\nDB_PASSWORD=${secret}` }).catch((thrown) => thrown);
    expect(error.message).toMatch(/a\.mdx, line 3, would publish/);
    expect(error.message).not.toContain(secret);
  });
});
