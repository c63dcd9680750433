import { describe, expect, it } from 'vitest';
import { mask } from '../../../src/model/mask.ts';
import { sessionSchema } from '../../../src/model/session.ts';
import { call, edit, prompt, session, shell, step, text, turn } from '../../builders.ts';
import { credentials, generator, survivors } from './credentials.ts';
import { fullSession, PLACES } from './places.ts';
import { redactorWith } from './redactor.ts';

const redactor = redactorWith();
const { alnum, password, pem } = generator(3);
const withBlocks = (...blocks: Parameters<typeof step>[0]) => session([turn([step(blocks)])]);
const stored = (...sessions: ReturnType<typeof session>[]) =>
  JSON.stringify(redactor.redactFamily(sessions).sessions);

function redactedInput(input: unknown) {
  const block = call({ kind: 'generic' }, { input });
  return JSON.parse(stored(withBlocks(block)))[0].turns[0].entries[0].blocks[0].input;
}

describe('a family', () => {
  it.each(Object.entries(PLACES))('loses every kind from %s, once and for all', (_, plant) => {
    const faults = credentials(5).filter((credential) => {
      const once = stored(plant(credential.text));
      const again = redactor.redactFamily(JSON.parse(once));
      expect(again.masked).toEqual({});
      expect(JSON.stringify(again.sessions)).toBe(once);
      return survivors(once, [credential]).length > 0;
    });
    expect(faults.map(({ name }) => name)).toEqual([]);
  });

  it('counts by kind, a key as one', () => {
    const output = `${pem().text}\n/home/ann/a /home/bo/b DB_PASSWORD=${password()}`;
    const { masked } = redactor.redactFamily([withBlocks(shell('cat x', output))]);
    expect(masked).toEqual({ 'private key': 1, 'home path': 2, password: 1 });
  });

  it('keeps its structure whatever the words', () => {
    const words = [
      'text',
      'ok',
      'call',
      'shell',
      'update',
      'human',
      'completed',
      'dsh',
      'png',
      'abcdef01',
      '+',
    ];
    const [redacted] = redactorWith({ words, patterns: ['[a-f]+'] }).redactFamily([
      fullSession('ok'),
    ]).sessions;
    expect(sessionSchema.safeParse(redacted).error).toBeUndefined();
    expect(redacted).toMatchObject({ id: 'abcdef01-0123456789', agent: 'dsh', title: mask('word') });
    expect(JSON.stringify(redacted)).toContain(`"+${mask('word')}"`);
  });

  it('keeps the signs and lines of a hunk with a key in it', () => {
    const lines = pem().text.split('\n');
    const diff = [' before', ...lines.map((line) => `-${line}`), '+gone'].join('\n');
    const expected = [' before', ...lines.map(() => `-${mask('private key')}`), '+gone'].join('\n');
    expect(stored(withBlocks(edit('id.pem', diff)))).toContain(JSON.stringify(expected));
  });
});

describe('a value recognised once', () => {
  it('is masked where it stands bare, before and after, in subagents too', () => {
    const secret = password();
    const parent = session([
      turn([prompt(`try ${secret}`), step([text(`x?q=${encodeURIComponent(secret)}`)])]),
    ]);
    const child = withBlocks(shell('cat .env', `DB_PASSWORD=${secret}`), text(`It is \`${secret}\`.`));
    expect(stored(parent, child).split(mask('password'))).toHaveLength(5);
  });

  it.each(['', '…', '...'])('is masked where a title cuts it off with "%s"', (ending) => {
    const token = `ghp_${alnum(36)}`;
    const cut = session([turn([prompt(`Use ${token}`)])], { title: `Use ${token.slice(0, 14)}${ending}` });
    expect(JSON.parse(stored(cut))[0].title).toBe(`Use ${mask('GitHub token')}${ending}`);
  });

  it.each(['postgres', 'admin', 'lantern'])('stays elsewhere if it is the everyday word %s', (word) => {
    const blocks = [shell('cat .env', `DB_PASSWORD=${word}`), text(`Start ${word} first`)];
    const json = stored(session([turn([step(blocks)])], { cwd: '/srv/lantern' }));
    expect(json).toContain(`DB_PASSWORD=${mask('password')}`);
    expect(json).toContain(`Start ${word} first`);
  });

  it('is masked as a whole word only, if it is a word', () => {
    const json = stored(
      withBlocks(shell('env', 'DB_PASSWORD=swordfish'), text('swordfish, not swordfishing')),
    );
    expect(json).toContain(`${mask('password')}, not swordfishing`);
  });
});

describe('a tool’s input', () => {
  it('counts as assignments', () => {
    const [secret, hidden] = [password(), mask('password')];
    expect(
      redactedInput({ password: 'hunter2', pin: { passcode: 123456 }, max_tokens: 100, type: 'password' }),
    ).toEqual({
      password: hidden,
      pin: { passcode: hidden },
      max_tokens: 100,
      type: 'password',
    });
    expect(redactedInput(['db', '--password', secret, '--force'])).toEqual([
      'db',
      '--password',
      hidden,
      '--force',
    ]);
    expect(redactedInput([{ name: 'DB_PASSWORD', value: secret }])).toEqual([
      { name: 'DB_PASSWORD', value: hidden },
    ]);
    expect(redactedInput({ Cookie: `sid=${alnum(24)}` })).toEqual({ Cookie: `sid=${mask('cookie')}` });
  });

  it('counts what is typed into a password field', () => {
    expect(redactedInput({ element: 'Password box', text: 'hunter2' }).text).toBe(mask('password'));
    expect(redactedInput({ element: 'Search box', text: 'hunter2' }).text).toBe('hunter2');
  });

  it('is judged again under a key that was masked, as the check of the store would judge it', () => {
    expect(redactedInput({ [`ghp_${alnum(36)}`]: password() })).toEqual({
      [mask('GitHub token')]: mask('token'),
    });
  });

  it('keeps the order of its keys, and every value', () => {
    const input = JSON.parse('{"/home/ann": "/home/ann/a", "__proto__": {"type": "/root/x"}, "/home/bo": 2}');
    expect(JSON.stringify(redactedInput(input))).toBe('{"~":"~/a","__proto__":{"type":"~/x"},"~ (2)":2}');
  });

  it('may be nested deeper than the stack', () => {
    const input = JSON.parse(`${'['.repeat(50_000)}"/home/ann/a"${']'.repeat(50_000)}`);
    const { masked } = redactor.redactFamily([withBlocks(call({ kind: 'generic' }, { input }))]);
    expect(masked).toEqual({ 'home path': 1 });
  });
});

describe('the session’s own user', () => {
  const user = mask('user name');
  it.each([
    ['/home/ann.lee/shop', '/backup/home/ann.lee/x ../home/ann.lee', '/backup/~/x ../~'],
    ['/home/ann.lee/shop', 'ls\n-home-ann-lee-shop', 'ls\n~-shop'],
    ['C:\\Users\\Ann Lee\\shop', 'in C:\\Users\\Ann Lee now', 'in ~ now'],
    [
      '/home/ann/shop',
      '-rw-r--r--  1 ann  ann  12 Jan 1 ann.txt',
      `-rw-r--r--  1 ${user}  ${user}  12 Jan 1 ann.txt`,
    ],
    ['/home/ann/shop', 'ann@box:~/shop$ echo ann\nUSER=ann', `${user}@box:~/shop$ echo ann\nUSER=${user}`],
    ['/home/ann/shop', 'src/home/annex https://site/users/ann', 'src/home/annex https://site/users/ann'],
  ])('in %s: %s', (cwd, before, after) => {
    expect(JSON.parse(stored(session([], { cwd, title: before })))[0].title).toBe(after);
  });
});

describe('a bare value', () => {
  const [key, chosen] = [alnum(32), password()];

  it.each([
    ['echo $WEATHER_API_KEY', key],
    ['gh auth token', key],
    ['openssl rand -base64 24', key],
    ['cat /run/secrets/db', chosen],
    ["kubectl get secret db -o jsonpath='{.data.dsn}' | base64 -d", chosen],
  ])('is masked when `%s` prints it, and wherever it is used', (command, value) => {
    expect(stored(withBlocks(shell(command, `${value}\n`), text(`I will try ${value}.`)))).not.toContain(
      value,
    );
  });

  it('is masked when it is all that a secret’s file holds', () => {
    const read = call({ kind: 'read', path: 'config/master.key' }, { output: key });
    const write = call({ kind: 'write', path: 'db_password.txt', content: chosen });
    expect(stored(withBlocks(read, write))).not.toMatch(new RegExp(`${key}|${chosen}`));
  });

  it.each(['echo $BUILD_ID', 'cat src/token.ts', 'cat master.key | sha256sum'])(
    'stays after `%s`',
    (command) => {
      expect(stored(withBlocks(shell(command, key)))).toContain(key);
    },
  );
});
