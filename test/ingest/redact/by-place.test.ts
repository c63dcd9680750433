import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mask } from '../../../src/model/mask.ts';
import type { Block } from '../../../src/model/step.ts';
import type { Entry } from '../../../src/model/turn.ts';
import { call, edit, prompt, session, shell, step, text, turn } from '../../builders.ts';
import { generator } from './credentials.ts';
import { redactorWith } from './redactor.ts';

const redactor = redactorWith();
const { alnum, base64, hex, lower, upper, card } = generator(21);
const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');

const ran = (...blocks: Block[]) => step(blocks);
const read = (path: string, output: string) => ran(call({ kind: 'read', path }, { output }));
const stored = (entries: Entry[], more = {}) =>
  JSON.stringify(redactor.redactFamily([session([turn(entries)], more)]).sessions[0]!.turns);

/** Secrets stand between « and ». They must go, and the text around them must stay. */
function expectMasked(template: string, plant: (text: string) => Entry) {
  const expected = JSON.stringify([turn([plant(template.replace(/«.*?»/g, '§'))])]);
  const redacted = stored([plant(template.replace(/[«»]/g, ''))]);
  expect(redacted.replace(/\[redacted: [^\]]+\]/g, '§')).toBe(expected);
}

describe('a prompt', () => {
  it.each([
    `that one expired, use this one «${alnum(32)}»`,
    `«${base64(40)}»`,
    'user shop pass «Orbit-walnut92»',
    'sudo pw «hunter22»',
    '10.0.0.1 root «Winter2024!»',
    'db is app:«Walnut!ember66»@db.internal',
    `keys: «${hex(40)}», «${hex(40)}» and «${hex(40)}»`,
    `the deploy job failed, try «${hex(32)}».`,
    `the token for this host is «${lower(30)}»`,
    `Use «${uuid()}» as the API key.`,
    'wallet seed: «maple tiger orbit velvet canyon lunar pickle harbor walnut ember this drift»',
    'app password from the provider: «qxzk vbnm wrtp lkjh»',
    'backup codes are «k3x9q-7hd2m», «p0w8e-4jf6n». The PIN for the card is «4821».',
    `cookie: sid=«${alnum(40)}»; theme=dark`,
    'pin react to 18, the LED pin is 13',
    `2FA seed «${upper(32)}»`,
    `the licence is «${[5, 5, 5, 5].map(upper).join('-')}»`,
    `post to https://chat.example/hooks/«${lower(26)}»`,
    '服务器密码我改了，现在是 «Winter2024x!»',
    `what broke in ${hex(40)}? Request ${uuid()} fails since ${hex(7)}`,
    `checksums ${hex(64)}, ${hex(64)}; trace_id=${hex(32)}; container ${hex(64)}`,
    `see https://docs.example/d/${alnum(44)}/edit and cus_${alnum(14)} at 0x${hex(40)}`,
    'make the user tests pass on node20 with useOAuth2TokenV3 in src/Auth2Callback.tsx',
    'web-5f7d8c9b6d-x2k4p runs claude-sonnet-4-5-20250929 on x86_64-unknown-linux-gnu',
  ])('%s', (template) => expectMasked(template, prompt));

  it('is not the measure for a reply or for source code', () => {
    const line = `try ${alnum(32)}`;
    expectMasked(line, (value) => ran(text(value)));
    expectMasked(line, (value) => read('src/env.ts', value));
  });
});

describe('credentials', () => {
  const ENV = [
    `DEPLOYER_PK=«0x${hex(64)}»`,
    `TOTP_SEED=«${upper(32)}»`,
    `BASIC_AUTH=«admin:Tr0ub4dor&3x»`,
    `MAILER=«${hex(32)}»`,
    `BUILD_CACHE=«${lower(24)}»`,
    'default login ann password «hunter22»',
    'RELAY="«k9(Xq2;vL7]pZ4w»"',
    '\x1b[1;32m#Section\x1b[0m',
    'LDAP_BIND=«Orbit_ember10»',
    `UPSTREAMS=«${alnum(24)}»,«${alnum(24)}»`,
    `RPC_URL=https://node.example/«${hex(32)}»/`,
    `GIT_SHA=${hex(40)}`,
    `TENANT_ID=${uuid()}`,
    `NEXT_PUBLIC_MAPS=${alnum(32)}`,
    'BUCKET=acme-uploads-2024\nLANG=en_US.UTF-8\nDB_USER=shop2024\nPATH=/usr/lib/x86_64-linux-gnu:/bin',
  ].join('\n');

  it.each<[string, (value: string) => Entry]>([
    ['a file read', (value) => read('C:\\shop\\.env.local', value)],
    ['a file written', (content) => ran(call({ kind: 'write', path: 'secrets.yaml', content }))],
    ['an edit', (value) => ran(edit('prod.env', value.replace(/^/gm, '+')))],
    ['a file printed', (value) => ran(shell('cd shop && sed -n 1,40p .env', value))],
    ['an env dump', (value) => ran(shell('kubectl exec web -- env | sort', value))],
    [
      'a command that the user ran',
      (output) => ({ type: 'command', kind: 'shell', text: 'printenv', output }),
    ],
    ['a command that writes them', (value) => ran(shell(`cat > .env <<EOF\n${value}\nEOF`))],
    [
      'search hits',
      (value) => {
        const hits = value.split('\n').map((line) => ({ path: '.env', text: line }));
        return ran(call({ kind: 'search', pattern: '=', hits }));
      },
    ],
  ])('are masked in %s', (_, plant) => expectMasked(ENV, plant));

  it.each([
    `kubectl create secret generic db --from-literal=dsn=«${alnum(18)}»`,
    `az keyvault secret set --name db --value "«${hex(32)}»"`,
    `vault login «s.${alnum(24)}»`,
    `bundle config gems.example ann:«${hex(20)}»`,
  ])('are masked in %s', (template) => expectMasked(template, (command) => ran(shell(command))));

  it.each(['source .env && npm test', 'grep -rn token src', 'python -m venv env; env/bin/pip list'])(
    'are not what `%s` prints',
    (command) => expectMasked(`built ${hex(32)}`, (value) => ran(shell(command, value))),
  );
});

describe('e-mail addresses', () => {
  const printedBy = (command: string) => (value: string) => ran(shell(command, value));

  it('are masked in the output of commands and other tools', () => {
    const rows = '1 | «ann@shop.example» | «bo.lee+x@mail.example»\n{"to":"Cy <«cy@shop.example»>"}';
    expectMasked(rows, printedBy('psql'));
    expectMasked(rows, (output) => ran(call({ kind: 'generic' }, { output })));
  });

  it('stay for git’s authors', () => {
    expectMasked(
      'Author: Ann <ann@shop.example>\n  Co-authored-by: Bo <bo@shop.example>',
      printedBy('make log'),
    );
    expectMasked(
      'ann@shop.example Fix\n+to = "«cy@shop.example»"',
      printedBy('git log -p --format="%ae %s"'),
    );
  });

  it('stay in prompts and files, and are told from what looks like one', () => {
    expectMasked('write to ann@shop.example', prompt);
    expectMasked('ann@shop.example', (value) => read('README.md', value));
    expectMasked(
      'git@host.example:a/b react@18.2.0 logo@2x.png getty@tty1.service ssh ci@box.example',
      printedBy('ls'),
    );
  });
});

describe('code', () => {
  it('keeps the words of a translation', () => {
    expectMasked('"secret": "Geheimnis",\n"password": "Geheimwort"', (value) =>
      read('locales/de.json', value),
    );
  });

  it.each([
    [
      '/home/ann/shop',
      '/root asks /root/find_callers for /root/.npm',
      '/root asks /root/find_callers for ~/.npm',
    ],
    ['/root/my_shop', '/root/find_callers reads /root/my_shop/src', '/root/find_callers reads ~/my_shop/src'],
  ])('keeps the names of agents, in %s', (cwd, before, after) => {
    expect(stored([ran(call({ kind: 'delegate' }, { output: before }))], { cwd })).toContain(after);
  });
});

const PLANTS = [
  prompt,
  (value: string) => read('.env', value),
  (value: string) => ran(shell('env', value), shell(value, value), shell('git log', value)),
  (value: string) => ran(call({ kind: 'delegate' }, { output: value }), edit('.env', `+${value}`)),
];

it('changes nothing in a session that is redacted already', async () => {
  const values = [alnum(24), hex(32), hex(40), uuid(), card(), 'Winter2024!', 'hunter22', 'ann@shop.example'];
  const words =
    'key commit pass user id A_KEY= B= GET /home/ann /home/feed /root /root/a_b https://a.example/hook/';
  const fragment = fc.constantFrom(...values, ...words.split(' '), ...'    \n,:="*@/');
  const source = fc.array(fragment, { maxLength: 14, size: 'max' }).map((parts) => parts.join(''));
  const isStable = fc.property(source, fc.constantFrom(...PLANTS), (value, plant) => {
    const { sessions } = redactor.redactFamily([session([turn([plant(value)])], { cwd: '/root/shop' })]);
    expect(redactor.redactFamily(sessions).masked).toEqual({});
  });
  await fc.assert(isStable, { seed: 2, numRuns: Number(process.env.REDACT_RUNS ?? 1500) });
});

it('settles a place that a mask in its command changes', () => {
  const entry = ran(shell('DB_PASSWORD=x-uuidgen-9 printenv', `built ${hex(32)}`));
  expect(stored([entry])).toContain(`built ${mask('secret')}`);
});

// Only the test's time-out would notice: a quadratic rule takes hours on these.
it.each(['aB3', 'aB3xyz9 ', 'a1@b.', 'a://a1/', 'cat .env.', 'git ', '*a1'])(
  'reads a hostile text of %s… to its end in every place',
  (unit) => {
    const value = `${unit.repeat(3e5 / unit.length)} ghp_${alnum(36)}`;
    for (const plant of PLANTS) expect(stored([plant(value)])).toContain(mask('GitHub token'));
  },
);
