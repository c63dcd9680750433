import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mask } from '../../../src/model/mask.ts';
import { sessionSchema } from '../../../src/model/session.ts';
import { fingerprintOf, readAllowed, writeAllowed } from '../../../src/ingest/redact/allowed.ts';
import { OMITTED_OUTPUT, omitParts } from '../../../src/ingest/redact/omit.ts';
import { redactSettingsSchema } from '../../../src/ingest/redact/settings.ts';
import { call, edit, prompt, reasoning, session, shell, step, text, turn } from '../../builders.ts';
import { scratch } from '../../folders.ts';
import { generator } from './credentials.ts';
import { redactorWith } from './redactor.ts';

const { alnum } = generator(9);

describe('patterns', () => {
  it.each([
    ['(a', '/(a/ is not a JavaScript regular expression'],
    ['a*', '/a*/ matches the empty string'],
    [{ name: 'ticket', pattern: '[' }, '/[/ is not'],
  ])('%j is refused by name', (pattern, message) => {
    expect(redactSettingsSchema.safeParse({ patterns: [pattern] }).error?.issues[0]?.message).toContain(
      message,
    );
  });

  it('mask a match, or its `secret` group wherever that stands', () => {
    const patterns = [{ name: 'ticket', pattern: '(?i)acme-\\d+' }, 'pin (?<secret>\\w+)'];
    expect(redactorWith({ patterns }).redactText('ACME-12, pin a1b2c3d4 and a1b2c3d4')).toBe(
      `${mask('ticket')}, pin ${mask('pattern')} and ${mask('pattern')}`,
    );
  });

  it('see the start of a line behind a diff’s sign', () => {
    const family = [session([turn([step([edit('a', ' one\n+code 42')])])])];
    const { sessions } = redactorWith({ patterns: ['^code \\d+'] }).redactFamily(family);
    expect(JSON.stringify(sessions)).toContain(`one\\n+${mask('pattern')}`);
  });
});

describe('words', () => {
  it.each([
    ['Project Falcon', 'project\nfalcon, ProjectFalcon, project_falcon', '§\n§, §, §'],
    ['ok', 'ok, OK, okThen, token', '§, §, §Then, token'],
    ['猎鹰', '这是猎鹰项目', '这是§项目'],
    ['a.b(c)', 'a.b(c) axb(c)', '§ axb(c)'],
    ['redacted', `redacted ${mask('JWT')}`, `§ ${mask('JWT')}`],
  ])('%s', (word, before, after) => {
    expect(redactorWith({ words: [word] }).redactText(before)).toBe(after.replaceAll('§', mask('word')));
  });
});

describe('allowed values', () => {
  const [kept, other] = [`ghp_${alnum(36)}`, `ghp_${alnum(36)}`];
  const before = `TOKEN=${kept} ${other} /home/about`;
  const after = `TOKEN=${kept} ${mask('GitHub token')} /home/about`;

  it('stay when the settings name them', () => {
    expect(redactorWith({ allow: [kept, '/home/about'] }).redactText(before)).toBe(after);
  });

  it('stay when the store has their fingerprints, and are not recorded in clear', () => {
    const store = scratch();
    expect(readAllowed(store)).toEqual([]);
    for (const value of [kept, '/home/about'])
      writeAllowed(store, { fingerprint: fingerprintOf(value), kind: 'x' });
    expect(redactorWith({}, readAllowed(store)).redactText(before)).toBe(after);
    for (const name of readdirSync(join(store, 'allowed')))
      expect(name + readFileSync(join(store, 'allowed', name), 'utf8')).not.toContain(kept.slice(4, 12));
  });
});

describe('omit', () => {
  const image = { media: `${'a'.repeat(64)}.png` };
  const search = call({ kind: 'search', pattern: 'x', hits: [{ path: 'a', text: 'printed' }] });
  const script = call({ kind: 'generic' }, { nested: [shell('ls', 'printed')], images: [image] });
  const attempts = [{ blocks: [{ type: 'reasoning' as const, text: 'thought' }] }];
  const whole = session([
    turn([
      prompt('look', { images: [image] }),
      { type: 'command', kind: 'shell', text: 'pwd', output: 'printed' },
      step([reasoning('thought'), text('reply'), { type: 'image', image }, search, script], { attempts }),
    ]),
  ]);
  const marks = { reasoning: 'thought', toolOutput: 'printed', images: '.png' };

  it.each(['reasoning', 'toolOutput', 'images'] as const)('leaves out %s and nothing else', (part) => {
    const shortened = omitParts(whole, [part]);
    const json = JSON.stringify(shortened);
    expect(Object.values(marks).filter((mark) => !json.includes(mark))).toEqual([marks[part]]);
    expect(sessionSchema.safeParse(shortened).success).toBe(true);
    expect(omitParts(shortened, [part])).toEqual(shortened);
    expect(JSON.stringify(whole)).toContain(marks[part]);
  });

  it('leaves a note that words do not mask', () => {
    expect(redactorWith({ words: ['output'] }).redactText(OMITTED_OUTPUT)).toBe(OMITTED_OUTPUT);
  });

  it('masks e-mail addresses only on request', () => {
    const rest = 'git@github.com:a/b logo@2x.png vite@5.1.0';
    const line = `Ann <ann.lee+x@mail.example> ${rest}`;
    expect(redactorWith().redactText(line)).toBe(line);
    expect(redactorWith({ omit: ['emails'] }).redactText(line)).toBe(
      `Ann <${mask('e-mail address')}> ${rest}`,
    );
  });
});
