import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { projectPath } from '../../../src/model/changes.ts';
import { oneLine } from '../../../src/model/conversation.ts';
import { credentials, generator } from './credentials.ts';
import { redactorWith } from './redactor.ts';

const { alnum, hex, pem } = generator(11);
const markdown = new MarkdownIt({ linkify: true });
const { escapeHtml } = markdown.utils;

const RENDERINGS: Record<string, (text: string) => string> = {
  text: (text) => text,
  HTML: (text) => `<pre><code>${escapeHtml(text)}</code></pre>`,
  attribute: (text) => `<a title="${escapeHtml(text)}">`,
  JSON: (text) => JSON.stringify({ text }),
  'JSON in JSON': (text) => JSON.stringify(JSON.stringify([text])),
};

describe('the gate', () => {
  const { findLeak, findLeakInSource, maskLeaks } = redactorWith({
    words: ['session', 'build7.corp.example'],
    patterns: [{ name: 'ticket', pattern: 'ACME-\\d{6}' }, '[a-z]{4,}-\\w+'],
  });
  const leaks = [
    ...credentials(2).filter(({ shaped }) => shaped),
    { kind: 'private key', text: pem().text },
    ...['/home/ann/shop', '/Users/ann', 'C:\\Users\\ann\\x', 'file:///home/ann/x', '/root/.ssh'].map(
      (text) => ({ kind: 'home path', text }),
    ),
    { kind: 'word', text: 'build7.corp.example' },
    { kind: 'ticket', text: 'ACME-123456' },
  ];

  it.each(Object.entries(RENDERINGS))('names the kind and line of a leak in %s', (_, render) => {
    const found = leaks.map(({ text }) => findLeak(Buffer.from(`标题\n\n${render(`see ${text} here`)}`)));
    expect(found).toEqual(leaks.map(({ kind }) => ({ kind, line: 3 })));
  });

  it('finds a leak that fills an element', () => {
    expect(findLeak('<td><code>/home/ann/shop</code></td>')).toEqual({ kind: 'home path', line: 1 });
  });

  it('passes our own markup, whatever the user’s words', () => {
    expect(
      findLeak(`<main class="session-page" id="t1-s2"><img src="data:image/png;base64,A+AIza${alnum(35)}">`),
    ).toBeUndefined();
  });

  it.each(['cd /home\nls', 'C:\\Users\\\nnext', '/home/\nnext'])(
    'takes no escape for a user’s name in %j',
    (text) => {
      expect(findLeak(JSON.stringify(text))).toBeUndefined();
    },
  );

  it('passes routes and the names of agents, also highlighted', () => {
    const code = `app.<span class="f">get</span>(<span class="s">&quot;/home/trending&quot;</span>)`;
    expect(findLeak(`<p>GET /home/feed from /root/find_callers</p>${code}`)).toBeUndefined();
  });

  it('masks what it finds, and leaves the rest as it is', () => {
    const page = (...texts: string[]) => JSON.stringify(texts.map((text) => `标题 ${text} here`));
    const masked = maskLeaks(page('C:\\Users\\ann\\x', `ghp_${alnum(36)}`, pem().text.replace(/\n-.*$/, '')));
    expect(masked.toString()).toBe(page('~\\x', '[redacted: GitHub token]', '[redacted: private key]'));
  });

  it('checks a note with all rules', () => {
    expect(findLeakInSource('# Note\nDB_PASSWORD=hunter2')).toEqual({ kind: 'password', line: 2 });
    expect(findLeakInSource('A session')).toEqual({ kind: 'word', line: 1 });
    expect(findLeakInSource('Nothing here')).toBeUndefined();
  });

  it('never fires on redacted text, however it is rendered or cut', async () => {
    const allowed = `ghp_${alnum(36)}`;
    const redactor = redactorWith({
      allow: [allowed],
      words: ['text', 'build7.corp.example'],
      patterns: ['ACME-\\d{6}\\b'],
    });
    const tokens = [allowed, hex(32), alnum(36), 'A1A1A1A1BCDEFGH2', 'x'.repeat(30)];
    const prefixes = 'ghp ghp_ sk- task- AKIA ACME- 123456 build7.corp .example'.split(' ');
    const paths = '/home /home/ /Users/ /root /root/ C: \\Users\\ file:// src ann Shared'.split(' ');
    const signs = '\\n \\_ ** &#47; \u001b[0m'.split(' ');
    const fragment = fc.constantFrom(
      ...tokens,
      ...prefixes,
      ...paths,
      ...signs,
      ...'  \n/\\_-+.*`"()[]<>:=,…文',
    );
    const source = fc.array(fragment, { maxLength: 10, size: 'max' }).map((parts) => parts.join(''));
    const staysQuiet = fc.property(source, fc.nat(80), (raw, cut) => {
      const text = redactor.redactText(raw);
      expect(redactor.redactText(text)).toBe(text);
      const uncoloured = text.replaceAll('\u001b[0m', '');
      const forms = [
        text,
        uncoloured,
        oneLine(text, cut + 1),
        `…${text.slice(cut)}`,
        projectPath(text, '~/shop'),
      ];
      const highlighted = `<p>${escapeHtml(text.slice(0, cut))}<mark>${escapeHtml(text.slice(cut))}</mark></p>`;
      const pages = forms.flatMap((form) => Object.values(RENDERINGS).map((render) => render(form)));
      for (const page of [...pages, highlighted, markdown.render(uncoloured)])
        if (redactor.findLeak(Buffer.from(page))) throw new Error(`The gate fired on ${page}`);
    });
    await fc.assert(staysQuiet, { seed: 1, numRuns: Number(process.env.REDACT_RUNS ?? 3000) });
  });
});
