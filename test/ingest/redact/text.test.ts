import { describe, expect, it } from 'vitest';
import { mask } from '../../../src/model/mask.ts';
import { BUILT_IN_KINDS } from '../../../src/ingest/redact/engine.ts';
import { credentials, generator, survivors, WRAPPINGS } from './credentials.ts';
import { redactorWith } from './redactor.ts';

const { redactText } = redactorWith();
const { alnum, base64, hex, password, pem } = generator(7);
const SEEDS = Number(process.env.REDACT_SEEDS ?? 3);

describe('credentials', () => {
  it('has a generator for every kind', () => {
    const generated = new Set(credentials(1).map(({ kind }) => kind));
    expect(BUILT_IN_KINDS.filter((kind) => !generated.has(kind))).toEqual([
      'e-mail address',
      'home path',
      'user name',
    ]);
  });

  it('names the kind in the mask', () => {
    const misnamed = credentials(1).filter(({ text, kind }) => !redactText(text).includes(mask(kind)));
    expect(misnamed.map(({ name, text }) => [name, redactText(text)])).toEqual([]);
  });

  it.each(Object.entries(WRAPPINGS))('are masked %s, once and for all, on the same lines', (_, wrap) => {
    const faults: string[] = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      for (const credential of credentials(seed)) {
        const text = wrap(credential.text);
        const redacted = redactText(text);
        const isRight =
          survivors(redacted, [credential]).length === 0 &&
          redactText(redacted) === redacted &&
          redacted.split('\n').length === text.split('\n').length;
        if (!isRight) faults.push(redacted);
      }
    }
    expect(faults).toEqual([]);
  });

  it.each([
    ['DB_PASSWORD=postgres', 'DB_PASSWORD=§'],
    ['DB_PASSWORD=123456\nPORT=1', 'DB_PASSWORD=§\nPORT=1'],
    ['DB_PASSWORD=p@ss(w0rd)&more#1', 'DB_PASSWORD=§'],
    ['DB_PASSWORD=$ecr3t!x', 'DB_PASSWORD=§'],
    ['DB_PASSWORD=correct-horse-battery', 'DB_PASSWORD=§'],
    ['DB_PASSWORD=my-Secret-Pw', 'DB_PASSWORD=§'],
    ['DB_PASSWORD=Blue.Horse.Runs', 'DB_PASSWORD=§'],
    ['DB_PASSWORD_PROD=swordfish', 'DB_PASSWORD_PROD=§'],
    ['DB_PASSWORD="Correct Horse Battery"', 'DB_PASSWORD="§"'],
    ['  POSTGRES_PASSWORD: BlueHorseRuns', '  POSTGRES_PASSWORD: §'],
    ['  password: swordfish', '  password: §'],
    ['  password: Swordfish', '  password: §'],
    ['  password: correct-horse-battery', '  password: §'],
    ['  password: Summer2024!', '  password: §'],
    ['password = "correct horse battery staple"', 'password = "§"'],
    ['login(user="ann", password="hunter2")', 'login(user="ann", password="§")'],
    ['**Password:** hunter2', '**Password:** §'],
    ['Log in with **ann** / **Winter2024!**', 'Log in with **ann** / **§**'],
    ['my password is hunter2.', 'my password is §.'],
    ['postgres://app:ab/Cd9#x2z7K@db/shop', 'postgres://app:§@db/shop'],
    ['host=db password=swordfish dbname=shop', 'host=db password=§ dbname=shop'],
    ['auth: { user: "ann", pass: "Winter2024!" }', 'auth: { user: "ann", pass: "§" }'],
    ["getByLabel('Password').fill('Winter2024!')", "getByLabel('Password').fill('§')"],
    ['Password for ann: Winter2024!', 'Password for ann: §'],
    ['用户名 admin 密码 Winter2024!', '用户名 admin 密码 §'],
    ["env('DB_PASSWORD', 'swordfish42')", "env('DB_PASSWORD', '§')"],
    ['user: ann pass: swordfish42', 'user: ann pass: §'],
    ['the passphrase is maple tiger orbit canyon, thanks', 'the passphrase is §, thanks'],
    ['GPG_PASSPHRASE=maple tiger orbit canyon\nA=1', 'GPG_PASSPHRASE=§\nA=1'],
    ['SMTP_PASSWORD=qxzk vbnm wrtp lkjh', 'SMTP_PASSWORD=§'],
    ['PGPASSWORD=swordfish psql shop app', 'PGPASSWORD=§ psql shop app'],
    ['PGPASSWORD=hunter2 psql shop app', 'PGPASSWORD=§ psql shop app'],
    ['密码（测试环境）：swordfish42', '密码（测试环境）：§'],
    ['ansible_become_pass: hunter2', 'ansible_become_pass: §'],
    ['getConnection(url, "root", "Winter2024!")', 'getConnection(url, "root", "§")'],
    ['DB_PASSWORD=пароль2024', 'DB_PASSWORD=§'],
    ["DB_PASSWORD='k3$(x!9z=q@7w'", "DB_PASSWORD='§'"],
    ['echo root:hunter2 | chpasswd', 'echo root:§ | chpasswd'],
    ['htpasswd -bc users ann hunter2', 'htpasswd -bc users ann §'],
    ['sqlplus scott/hunter2@orcl', 'sqlplus scott/§@orcl'],
    ['ConvertTo-SecureString "hunter2" -AsPlainText', 'ConvertTo-SecureString "§" -AsPlainText'],
    ['mongodb://app:p@ss1word@db.example/shop', 'mongodb://app:§@db.example/shop'],
  ])('masks the password of %s', (text, expected) => {
    expect(redactText(text)).toBe(expected.replace('§', mask('password')));
  });

  it('masks base64 that starts like a path', () => {
    expect(redactText(`AWS_SECRET_ACCESS_KEY=/at/${base64(60)}`)).toBe(
      `AWS_SECRET_ACCESS_KEY=${mask('secret')}`,
    );
  });

  it('finds a token that Markdown escapes or entities hide', () => {
    for (const joint of ['\\_', '&#95;', '&lowbar;', '_\u200b', '_\x1b(B', '_\x1b]8;;\x07'])
      expect(redactText(`see ghp${joint}${alnum(36)}.`)).toBe(`see ${mask('GitHub token')}.`);
  });

  it('follows a secret into base64 and out of it', () => {
    const [first, second] = [password(), password()];
    const redacted = redactText(`DB_PASSWORD=${first}\n${btoa(first)}\nPASSWORD=${btoa(second)}\n${second}`);
    expect(redacted.replaceAll(mask('password'), '§')).toBe('DB_PASSWORD=§\n§\nPASSWORD=§\n§');
  });

  it('finds a cue wherever it stands in a long text', () => {
    for (let length = 16_370; length < 16_390; length++)
      expect(redactText(`${' '.repeat(length)}/root/a`).trim()).toBe('~/a');
  });

  it('does not trust what only looks like a mask', () => {
    const body = alnum(36);
    expect(redactText(`[redacted: ghp_${body}]`)).not.toContain(body);
  });
});

it.each([
  ['078', '05', '1120'].join('-'),
  'AB 12 34 56 C',
  '12345678Z',
  'X1234567L',
  '111.444.777-35',
  '11010519491231002X',
  '1 11 11 11 111 111 20',
])('masks the specimen national id %s', (id) => {
  expect(redactText(`ann,${id},active`)).toBe(`ann,${mask('national id')},active`);
});

describe('private keys', () => {
  const { text, body } = pem();
  const key = mask('private key');

  it.each([
    ['cut short', `${text.slice(0, 150)}… [truncated]`, `${key}\n${key}\n${key}… [truncated]`],
    ['cut in its first line', text.slice(0, 45), `${key}\n${key}`],
    ['without its start', text.split('\n').slice(-3).join('\n'), `${key}\n${key}\n${key}`],
    ['followed by a colon', `${text.split('\n', 2).join('\n')}:1`, `${key}\n${key}:1`],
    ['followed by prose', `${text.split('\n', 2).join('\n')}\nend of file`, `${key}\n${key}\nend of file`],
  ])('masks one %s', (_, planted, expected) => {
    expect(redactText(planted)).toBe(expected);
  });

  it.each([
    ['on one line', text.replaceAll('\n', ' ')],
    ['without breaks', text.replaceAll('\n', '')],
    ['as joined strings', text.replace(/.+/g, '  "$&\\n" +')],
    ['as a list', JSON.stringify(text.split('\n'), null, 2)],
    ['as a comment', text.replace(/.+/g, '// $&')],
    ['in a variable', `PRIVATE_KEY="${text}"`],
    ['with escaped slashes', JSON.stringify(text).replaceAll('/', '\\/')],
  ])('masks one %s', (_, planted) => {
    const redacted = redactText(planted).replaceAll('\\', '');
    expect(body.filter((line) => redacted.includes(line.slice(2, 14)))).toEqual([]);
  });

  it('leaves certificates, and code that only names the marker', () => {
    const code = `if (pem.startsWith('${text.split('\n')[0]}')) createPrivateKeyFromEncodedString(pem);`;
    for (const harmless of [code, pem('CERTIFICATE').text]) expect(redactText(harmless)).toBe(harmless);
  });
});

describe('home paths', () => {
  it.each([
    ['/home/ann/shop/a.ts', '~/shop/a.ts'],
    ['cd /Users/ann.lee && ls', 'cd ~ && ls'],
    ['It is in /home/ann.', 'It is in ~.'],
    ['在/home/ann目录下', '在~目录下'],
    ['C:\\Users\\**ann**\\AppData', '~\\AppData'],
    ['GET /home/ann/shop/a.ts', 'GET ~/shop/a.ts'],
    ['/home/张伟/shop', '~/shop'],
    ['/root/.ssh and /root', '~/.ssh and ~'],
    ['C:\\Users\\nick\\shop', '~\\shop'],
    ['c:/users/ann/shop', '~/shop'],
    ['"C:\\\\Users\\\\Ann Lee\\\\shop"', '"~\\\\shop"'],
    ['/mnt/c/Users/ann/shop /c/Users/ann/shop', '~/shop ~/shop'],
    ['\\\\wsl$\\Ubuntu\\home\\ann\\shop', '~\\shop'],
    ['file:///home/ann/a.ts:3', 'file://~/a.ts:3'],
    ['file:///C:/Users/ann/a.ts', 'file://~/a.ts'],
    ['file:///c%3A/Users/ann/a.ts', 'file://~/a.ts'],
    ['?path=%2FUsers%2Fann%2Fshop', '?path=~%2Fshop'],
    ['"\\/home\\/ann\\/shop"', '"~\\/shop"'],
    ['"a\\n/home/ann/b"', '"a\\n~/b"'],
    ['PATH=/bin:/home/ann/bin:/var/home/bo/bin', 'PATH=/bin:~/bin:~/bin'],
    ['cc -I/home/ann/include', 'cc -I~/include'],
    ['-/home/ann/a\n+/home/ann/b', '-~/a\n+~/b'],
    ['See **/home/ann/shop**', 'See **~/shop**'],
    ['\u001b[34m/home/ann\u001b[0m', '\u001b[34m~\u001b[0m'],
    ['/Users/ann/.claude/projects/-Users-ann-shop/x', '~/.claude/projects/~-shop/x'],
    ['sessions/--home-ann-shop--/x', 'sessions/~-shop--/x'],
    ['projects\\C--Users-ann-shop', 'projects\\~-shop'],
    ['"-Users-ann"', '"~"'],
    ['-Users-ann\n-Users-bo-shop\n-home-cy-shop', '~\n~-shop\n~-shop'],
    ['"a\\n-Users-ann" [C--Users-ann] dir=-Users-ann.', '"a\\n~" [~] dir=~.'],
    ['projects/-home-ann "-home-ann" --home-ann--', 'projects/~ "~" ~--'],
    ['/Volumes/Macintosh HD/Users/ann/shop', '~/shop'],
  ])('%s becomes %s', (text, expected) => {
    expect(redactText(text)).toBe(expected);
  });
});

describe('this machine’s home', () => {
  const redactIn = (home: string, text: string) => redactorWith({}, [], home).redactText(text);

  it.each([
    ['/srv/people/ann', 'cd /srv/people/ann/shop; ls /srv/people/ann', 'cd ~/shop; ls ~'],
    ['/srv/people/ann', 'projects/-srv-people-ann-shop %2Fsrv%2Fpeople%2Fann', 'projects/~-shop ~'],
    ['/srv/people/ann', '/srv/people/annex /srv/people/ann.txt', '/srv/people/annex /srv/people/ann.txt'],
    ['/home/CORP/ann', '/home/CORP/ann/shop', '~/shop'],
    ['D:\\Profiles\\ann', '"D:\\\\Profiles\\\\ann\\\\a" d:/Profiles/ann', '"~\\\\a" ~'],
    ['/app', '/app/src', '/app/src'],
  ])('is %s, in %s', (home, text, expected) => {
    expect(redactIn(home, text)).toBe(expected);
  });
});

describe('a hostile line', () => {
  // Only the test's time-out would notice: a quadratic rule takes hours on these.
  it.each([
    ['password="', 'a'],
    ['', 'token='],
    ['', 'eyJ-'],
    ['', 'key is ['],
    ['', 'echo -home-a-'],
    ['ghp_', 'aB3xyz'],
    ['', 'a.a@a://a:'],
    ['', 'jwt.sign('],
    ['', 'kind: Secret data: '],
    ['', 'insert into a (token) values ('],
    ['', 'a,token\n'],
    ['', '1234 '],
    ['', 'password is '],
    ['', 'a|密码|'],
    ['', '[.a1B2c3D4e5F6g7H8i9J0k='],
  ])('of %s%s… is read to its end', (start, unit) => {
    const line = `${start}${unit.repeat(2e6 / unit.length)} /home/ann`;
    expect(redactText(line).slice(-2)).toBe(' ~');
  });
});

describe('what is no secret', () => {
  it.each([
    `commit ${hex(40)}`,
    `request ${[8, 4, 4, 4, 12].map(hex).join('-')}`,
    `"integrity": "sha512-${base64(86)}=="`,
    `image@sha256:${hex(64)}`,
    `task-${hex(32)}`,
    `cache_key = "${hex(32)}"`,
    'task-scheduler-for-lantern-maintenance-jobs',
    '{"input_tokens": 123456, "max_tokens": 4096, "token_count": 1234567890123}',
    'MAX_TOKENS=4096 TOKEN_LIMIT=200000 TOKENIZER=cl100k_base',
    'token = getToken()',
    'const token = readToken(request)',
    'password = input("Password: ")',
    'secret = base64.b64decode(raw)',
    'self.password = password',
    'connect(user=user, password=db_password)',
    'interface Login { password: string }',
    '  password: string;\n  secret: Uint8Array;\n  token: Token',
    '  password: z.string().min(8),',
    'apiKey: process.env.OPENAI_API_KEY',
    'GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}',
    'export API_KEY=$API_KEY DB_PASSWORD="${DB_PASSWORD}" TOKEN=$(cat file)',
    'API_KEY=your-api-key-here\nSECRET=<your secret>\nPASSWORD=\nTOKEN=xxxxxxxx\nPASSWORD=********',
    `OPENAI_API_KEY=sk-... GH=ghp_${'x'.repeat(36)}`,
    'PASSWORD_FILE=/run/secrets/db PRIVATE_KEY=./keys/id.pem',
    "{ token: 'keyword.operator', type: 'password' }",
    "const type = shown ? 'password' : 'text';",
    '"password": "Enter your password"',
    'a={password:!0,range:!0},b={password:O,level:e};token: CachedX509Token',
    `${hex(7)} Rotate the token\n${hex(40)} Tests pass ${hex(40)}`,
    `Revert the secret ${hex(40)}`,
    `{ key: '${hex(32)}' }, { key: 'toolu_01${alnum(22)}' }`,
    `Public key: ${base64(43)}= 公钥：${alnum(32)}`,
    'load(key, Ed25519PrivateKeyParameters); getPassword("db-admin-2"); key: "logs/2024/a1b2c3d4e5f6.json"',
    "const password = given || 'none'; const label = token ?? 'Unknown';",
    'echo "$TOKEN" | docker login --password-stdin; unzip -o a.zip; ssh-keygen -N ""',
    'btn-home-link --home-dir-name -home-page All-Users-group /-Users-Shared',
    '--- PASS: TestV2Auth_S3Bucket (0.00s)\nPASS: test_x86_64_v2a3',
    `Cache restored from key: Linux-node-${hex(64)}\ngpg: using RSA key ${hex(40).toUpperCase()}`,
    "jwt.sign(payload, process.env.JWT_SECRET, { algorithm: 'HS256' }); createHmac('sha256', key)",
    "INSERT INTO users (email, password) VALUES ($1, $2), ('a@b.example', :password);",
    '| Token | Value |\n|---|---|\n| color-blue-500 | #3b82f6 |',
    '| Field | Password |\n|---|---|\n| hash | argon2id |\n| old | sha256 |',
    `login(user, password, done)\nretry(a1b2c3d4x5, sha256sum1, e)`,
    'apiVersion: v1\ndata:\n  mode: fast\nkind: ConfigMap\n---\napiVersion: v1\nkind: Secret\ntype: Opaque',
    `The token expired in request: ${hex(32)}; the cache key is now ${hex(32)}`,
    `BUILD_ID=${alnum(32)} GIT_COMMIT=${hex(40)} STRIPE_PRICE=price_${alnum(24)}`,
    `The key difference is ${hex(32)}. Add API key validation\n${hex(64)}`,
    'NAME  SECRET  AGE\nweb   web-tls-5f7d8c9b6d-x2k4p  3d',
    `jwt.decode(token, "HS256"); auth=("user", "pass"); getClient("${alnum(24)}")`,
    "fields = ['password', 'password2']; check(password, options12); root: Button2",
    'if (password === other) return;',
    'Use the --password option, or --token TOKEN.',
    'docker login --password-stdin; mkdir -p build; mysql -u root -p shop',
    'Authorization: Bearer ${token}',
    'Use Bearer authentication or basic authentication.',
    'The password is required.',
    "const TOKEN_STORAGE_KEY = 'shop.auth.token';",
    'The password is stored using salted hashes; the passphrase is not set up yet',
    'password: "Passwort", help: "Passwort vergessen?"',
    'GET /home/feed and POST /Users/Edit/{id}',
    `app.get('/home/trending', show); <a href="/home/offers"> /Users/Invite/:id`,
    'at 1717171717171, order 1234567890123456, 0.4111111111111111, {"id": 4111111111111111}',
    'DE00123456789012345678 12345678A 529.982.247-26 2024-01-15 555-123-4567 110105194912310021',
    'postgres://user:password@localhost:5432/db http://localhost:3000/@vite/client',
    'permissions:\n  id-token: write\nsecrets: inherit',
    'src/home/index.ts ./home/index.ts @/home/page ../Users/list.ts **/home/index.ts',
    'https://site/home/about https://site/Users/ann /api/users/ann',
    '/home/$USER /Users/<name> /Users/Shared/x <root></root> /rooted --home-dir',
  ])('%s stays', (text) => {
    expect(redactText(text)).toBe(text);
  });
});
