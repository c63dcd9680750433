// Credentials of every kind, made at run time from a seed, in the formats that their issuers use.

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const DIGITS = '0123456789';
const ALNUM = LOWER + UPPER + DIGITS;

export interface Credential {
  name: string;
  /** The kind that its mask names. */
  kind: string;
  /** What is planted: the secret, with whatever gives it away. */
  text: string;
  /** The parts of `text` that must not survive. */
  secrets: string[];
  /** Recognisable with nothing around it. */
  shaped: boolean;
}

export function generator(seed: number) {
  let state = seed;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  };
  const from = (alphabet: string) => (length: number) =>
    Array.from({ length }, () => alphabet[next() % alphabet.length]).join('');
  const [alnum, base64, urlSafe] = [from(ALNUM), from(`${ALNUM}+/`), from(`${ALNUM}_-`)];
  const json = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const marker = (edge: string, label: string) => ['-----', edge, ' ', label, '-----'].join('');
  const withLuhn = (start: string) => {
    const doubled = [...start].reverse().map((digit, index) => Number(digit) * (index % 2 ? 1 : 2));
    return start + ((1000 - [...doubled.join('')].reduce((sum, digit) => sum + Number(digit), 0)) % 10);
  };
  const withMod97 = (account: string) =>
    `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, '0')}${account}`;
  return {
    card: () => withLuhn(`4${from(DIGITS)(14)}`),
    iban: () => withMod97(from(DIGITS)(18)),
    alnum,
    base64,
    urlSafe,
    hex: from(`${DIGITS}abcdef`),
    digits: from(DIGITS),
    upper: from(`${UPPER}234567`),
    lower: from(LOWER + DIGITS),
    password: () =>
      `${from(LOWER)(3)}${from(DIGITS)(1)}${alnum(6)}${from('!_-')(1)}${alnum(4)}${from(DIGITS)(1)}`,
    jwt: () => `${json({ alg: 'HS256', typ: 'JWT' })}.${json({ sub: alnum(12) })}.${urlSafe(43)}`,
    pem(label = 'RSA PRIVATE KEY', headers: string[] = []) {
      const body = [`MII${base64(61)}`, ...Array.from({ length: 5 }, () => base64(64)), `${base64(18)}==`];
      return { body, text: [marker('BEGIN', label), ...headers, ...body, marker('END', label)].join('\n') };
    },
  };
}

export function credentials(seed: number): Credential[] {
  const { alnum, base64, urlSafe, hex, digits, upper, lower, password, jwt, pem, card, iban } =
    generator(seed);
  const shaped = (kind: string, prefix: string, body: string): Credential => ({
    name: `${kind} ${prefix}`.trim(),
    kind,
    text: prefix + body,
    secrets: [body],
    shaped: true,
  });
  const placed = (kind: string, template: string, secret = password()): Credential => ({
    name: template,
    kind,
    text: template.replace('§', () => secret),
    secrets: [secret],
    shaped: false,
  });
  const key = (label: string, headers?: string[]): Credential => {
    const { text, body } = pem(label, headers);
    return { name: label, kind: 'private key', text, secrets: body, shaped: false };
  };
  const encoded = (text: string) => Buffer.from(text).toString('base64');

  return [
    shaped('Anthropic key', 'sk-ant-api03-', `${urlSafe(93)}AA`),
    shaped('OpenRouter key', 'sk-or-v1-', hex(64)),
    shaped('OpenAI key', 'sk-proj-', urlSafe(156)),
    shaped('OpenAI-style key', 'sk-', alnum(48)),
    shaped('DeepSeek key', 'sk-', hex(32)),
    shaped('Google API key', 'AIza', urlSafe(35)),
    shaped('Google OAuth token', 'ya29.', urlSafe(120)),
    shaped('Google client secret', 'GOCSPX-', urlSafe(28)),
    shaped('Hugging Face token', 'hf_', alnum(34)),
    shaped('Groq key', 'gsk_', alnum(52)),
    shaped('xAI key', 'xai-', alnum(80)),
    shaped('Perplexity key', 'pplx-', alnum(48)),
    shaped('Replicate token', 'r8_', alnum(37)),
    shaped('NVIDIA key', 'nvapi-', urlSafe(64)),
    shaped('LangSmith key', 'lsv2_pt_', `${hex(32)}_${hex(10)}`),
    shaped('Tavily key', 'tvly-', alnum(32)),
    shaped('GitHub token', 'ghp_', alnum(36)),
    shaped('GitHub token', 'github_pat_', `${alnum(22)}_${alnum(59)}`),
    shaped('GitLab token', 'glpat-', urlSafe(20)),
    shaped('Atlassian token', 'ATATT3', `${urlSafe(177)}=${upper(8)}`),
    shaped('AWS access key', 'AKIA', upper(16)),
    shaped('AWS session token', 'IQoJb3JpZ2luX2Vj', `${alnum(4)}${base64(300)}`),
    shaped('AWS Bedrock key', 'ABSK', encoded(`BedrockAPIKey-${lower(4)}-at-${digits(12)}:${base64(60)}`)),
    shaped('Alibaba Cloud key', 'LTAI', alnum(20)),
    shaped('Tencent Cloud key', 'AKID', alnum(32)),
    shaped('DigitalOcean token', 'dop_v1_', hex(64)),
    shaped('Databricks token', 'dapi', hex(32)),
    shaped('Fly.io token', 'fo1_', urlSafe(43)),
    shaped('Netlify token', 'nfp_', alnum(36)),
    shaped('Supabase key', 'sbp_', hex(40)),
    shaped('Vault token', 'hvs.', urlSafe(90)),
    shaped('Terraform token', '', `${alnum(14)}.atlasv1.${alnum(67)}`),
    shaped('Doppler token', 'dp.pt.', alnum(43)),
    shaped('Tailscale key', 'tskey-auth-', `${alnum(12)}-${alnum(32)}`),
    shaped('Grafana token', 'glsa_', `${alnum(32)}_${hex(8)}`),
    shaped('Sentry token', 'sntryu_', hex(64)),
    shaped('npm token', 'npm_', alnum(36)),
    shaped('PyPI token', 'pypi-AgE', urlSafe(150)),
    shaped('RubyGems key', 'rubygems_', hex(48)),
    shaped('NuGet key', 'oy2', lower(43)),
    shaped('Docker token', 'dckr_pat_', urlSafe(27)),
    shaped('Slack token', 'xoxb-', `${digits(12)}-${digits(13)}-${alnum(24)}`),
    shaped('Slack webhook', 'hooks.slack.com/services/', `T${upper(8)}/B${upper(10)}/${alnum(24)}`),
    shaped('Discord webhook', 'discord.com/api/webhooks/', `${digits(19)}/${urlSafe(68)}`),
    shaped('Discord token', '', `${encoded(`1${digits(17)}`)}.${urlSafe(6)}.${urlSafe(38)}`),
    shaped('Feishu webhook', 'open.feishu.cn/open-apis/bot/v2/hook/', [8, 4, 4, 4, 12].map(hex).join('-')),
    shaped('Telegram token', '', `${digits(10)}:AA${urlSafe(33)}`),
    shaped('Stripe key', 'sk_live_', alnum(99)),
    shaped('Stripe webhook secret', 'whsec_', alnum(32)),
    shaped('Square token', 'sq0atp-', urlSafe(22)),
    shaped('Shopify token', 'shpat_', hex(32)),
    shaped('SendGrid key', 'SG.', `${urlSafe(22)}.${urlSafe(43)}`),
    shaped('Twilio key', 'SK', hex(32)),
    shaped('Mailchimp key', '', `${hex(32)}-us14`),
    shaped('Linear key', 'lin_api_', alnum(40)),
    shaped('Notion token', 'ntn_', digits(11) + alnum(35)),
    shaped('Figma token', 'figd_', urlSafe(40)),
    shaped('Postman key', 'PMAK-', `${hex(24)}-${hex(34)}`),
    shaped('age key', 'AGE-SECRET-KEY-1', upper(58)),
    shaped('OpenAI-style key', 'sk-', `${alnum(5)}-k${upper(2)}_${alnum(32)}`),
    shaped('Langfuse key', 'sk-lf-', [8, 4, 4, 4, 12].map(hex).join('-')),
    shaped('Zhipu key', '', `${hex(32)}.${alnum(7)}Q${alnum(8)}`),
    shaped('Cerebras key', 'csk-', lower(48)),
    shaped('ElevenLabs key', 'sk_', hex(48)),
    shaped('Pinecone key', 'pcsk_', `${alnum(6)}_${alnum(63)}`),
    shaped('Jina key', 'jina_', hex(32) + urlSafe(28)),
    shaped('Heroku key', 'HRKU-', urlSafe(60)),
    shaped('PlanetScale token', 'pscale_pw_', alnum(43)),
    shaped('Pulumi token', 'pul-', hex(40)),
    shaped('1Password token', 'ops_', encoded(JSON.stringify({ muk: alnum(120) }))),
    shaped('CircleCI token', 'CCIPAT_', `${alnum(22)}_${hex(40)}`),
    shaped('SonarQube token', 'sqp_', hex(40)),
    shaped('New Relic key', 'NRAK-', upper(27)),
    shaped('PostHog key', 'phx_', alnum(43)),
    shaped('Artifactory key', 'AKCp', alnum(69)),
    shaped('Teams webhook', 'IncomingWebhook/', hex(32)),
    shaped('Resend key', 're_', `${alnum(8)}_${alnum(12)}${digits(1)}${alnum(11)}`),
    shaped('Brevo key', 'xkeysib-', `${hex(64)}-${alnum(16)}`),
    shaped('Docker token', '', encoded(JSON.stringify({ auths: { registry: { auth: alnum(60) } } }))),
    shaped('Fireworks key', 'fw_', `${digits(1)}${upper(1)}Z${alnum(21)}`),
    shaped('Firecrawl key', 'fc-', hex(32)),
    shaped('Vercel token', 'vcp_', alnum(56)),
    shaped('Render key', 'rnd_', alnum(28)),
    shaped('Neon key', 'napi_', digits(1) + lower(63)),
    shaped('Cloudflare key', 'cfut_', alnum(48)),
    shaped('Azure key', '', `${alnum(52)}JQQJ99${alnum(26)}`),
    shaped('Volcengine key', 'AKLT', alnum(43)),
    shaped('Baidu Cloud key', 'bce-v3/ALTAK-', `${alnum(21)}/${hex(40)}`),
    shaped('MongoDB Atlas key', 'mdb_sa_sk_', alnum(40)),
    shaped('Buildkite token', 'bkua_', hex(40)),
    shaped('Sourcegraph token', 'sgp_', `${hex(16)}_${hex(40)}`),
    shaped('Dynatrace token', 'dt0c01.', `${upper(24)}.${upper(64)}`),
    shaped('crates.io token', 'cio', alnum(32)),
    shaped('Meta token', 'EAAG', `${alnum(20)}ZC${alnum(160)}`),
    shaped('Mapbox token', 'sk.', `${jwt().split('.')[0]}${alnum(30)}.${urlSafe(22)}`),
    shaped('HubSpot token', 'pat-na1-', [8, 4, 4, 4, 12].map(hex).join('-')),
    shaped('Airtable token', 'pat', `${alnum(14)}.${hex(64)}`),
    shaped('Contentful token', 'CFPAT-', urlSafe(43)),
    shaped('JWT', '', jwt()),
    shaped('private key', '', encoded(pem().text)),
    key('RSA PRIVATE KEY'),
    key('OPENSSH PRIVATE KEY'),
    key('EC PRIVATE KEY', ['Proc-Type: 4,ENCRYPTED', `DEK-Info: AES-128-CBC,${hex(32)}`, '']),
    key('PGP PRIVATE KEY BLOCK', ['']),
    placed('Azure client secret', '§', `${alnum(3)}8Q~${alnum(34)}`),
    placed('Bearer token', 'curl -H "Authorization: Bearer §" https://api.example', alnum(40)),
    placed('Basic credentials', 'Authorization: Basic §', encoded(`ann:${password()}`)),
    placed('Authorization header', 'Authorization: Token §', hex(40)),
    placed('cookie', 'Cookie: theme=dark; sid=§; lang=en', alnum(32)),
    placed('cookie', 'Set-Cookie: _app=§; Path=/; HttpOnly', alnum(32)),
    placed('URL signature', 'https://a.blob.example/x?sv=2024&sig=§&se=1', alnum(43)),
    placed('API key', 'https://maps.example/api?key=§&v=3', alnum(32)),
    placed('token', 'https://api.example/me?access_token=§&v=3', alnum(32)),
    placed('token', 'git clone https://§@git.example/shop.git', hex(40)),
    placed('password', 'postgres://app:§@db.example:5432/shop'),
    placed('password', 'redis://:§@cache.example'),
    placed('password', 'deploy --password § --force'),
    placed('password', 'deploy --password=§'),
    placed('token', 'vercel deploy --token §', alnum(24)),
    placed('password', 'mysql -u root -p§ shop'),
    placed('password', 'curl -s -u ann:§ https://api.example'),
    placed('password', "sshpass -p '§' ssh build"),
    placed('password', 'docker login -u ann -p § registry.example'),
    placed('password', 'redis-cli -h cache -a § ping'),
    placed('password', 'machine git.example login ann password §'),
    placed('password', "CREATE USER app IDENTIFIED BY '§';"),
    placed('password', "ALTER ROLE app WITH PASSWORD '§';"),
    placed('password', 'The staging password is § for now.'),
    placed('password', '数据库密码是 §，请保密'),
    placed('password', 'DB_PASSWORD=§'),
    placed('password', 'PGPASSWORD=§ psql'),
    placed('password', 'export SMTP_PASS="§"'),
    placed('password', 'POSTGRES_PASSWORD: ${DB_PASSWORD:-§}'),
    placed('password', 'ENV ADMIN_PASSWORD §'),
    placed('password', 'database:\n  password: §\n  port: 5432'),
    placed('password', '- name: DB_PASSWORD\n  value: §'),
    placed('password', '{"user": "ann", "password": "§"}'),
    placed('password', '<password>§</password>'),
    placed('password', 'Server=db;User Id=sa;Password=§;Encrypt=true'),
    placed('password', "define('DB_PASSWORD', '§');"),
    placed('password', 'spring.datasource.password=§'),
    placed('secret', 'AWS_SECRET_ACCESS_KEY=§', base64(40)),
    placed('secret', 'aws_secret_access_key = §', base64(40)),
    placed('secret', 'client_secret = "§"', urlSafe(32)),
    placed('secret', 'SECRET_KEY_BASE=§', hex(64)),
    placed('token', "const token = '§';", hex(32)),
    placed('token', '//registry.example/:_authToken=§', alnum(32)),
    placed('API key', 'X-Api-Key: §', alnum(32)),
    placed('API key', 'os.environ["MISTRAL_API_KEY"] = "§"', alnum(32)),
    placed('key', 'AccountName=shop;AccountKey=§;EndpointSuffix=example', `${base64(86)}==`),
    placed('key', 'WALLET_PRIVATE_KEY=§', `0x${hex(64)}`),
    placed('secret', 'PASSWORD_RESET_SECRET=§', alnum(32)),
    placed('secret', "const key = process.env.JWT_SECRET || '§';"),
    placed('password', '#define WIFI_PASSWORD "§"'),
    placed('password', 'char password[] = "§";'),
    placed('password', 'user.setPassword("§")'),
    placed('password', 'variable "db_password" {\n  default = "§"\n}'),
    placed('password', '| password | § |'),
    placed('password', 'requests.get(url, auth=("ann", "§"))'),
    placed('password', 'app:§@tcp(db:3306)/shop'),
    placed('password', 'db.example:5432:shop:app:§'),
    placed('password', "echo '§' | docker login -u ann --password-stdin"),
    placed('password', 'ldapsearch -x -D cn=admin -w §'),
    placed('API key', 'API key: §', alnum(32)),
    placed('API key', 'const API_KEY =\n  "§";', alnum(32)),
    placed('API key', '<string name="api_key">§</string>', hex(32)),
    placed('API key', 'api_key: Optional[str] = "§"', alnum(32)),
    placed('API key', 'The API key for staging is § now.', alnum(32)),
    placed('key', 'signingKey: Buffer.from("§", "hex")', hex(64)),
    placed('key', 'stripeKey = "§"', alnum(32)),
    placed('token', 'AZURE_DEVOPS_PAT=§', alnum(52)),
    placed('secret', '令牌：§', alnum(32)),
    placed(
      'password',
      "INSERT INTO users (id, seen, password) VALUES\n  (1, now(), NULL),\n  (2, now(), '§');",
    ),
    placed('password', 'COPY users (id, password, role) FROM stdin;\n1\t§\tadmin'),
    placed('password', 'id,name,password\n1,ann,\n2,bo,§'),
    placed('password', ' id | password | role\n----+----------+-----\n  1 | § | admin'),
    placed('password', '| 账号 | 密码 |\n|---|---|\n| admin | § |'),
    placed('token', 'NAME   TOKEN   AGE\nci     §   3d', hex(32)),
    placed('secret', 'jwt.sign({ id: idOf(user), role: "a,b" }, "§")'),
    placed('secret', "createHmac('sha256', '§')"),
    placed('API key', 'new WeatherClient("§")', hex(32)),
    placed('password', 'machine git.example password § login ann'),
    placed('password', 'localhost:*:*:app:§'),
    placed('private key', 'Private-Lines: 1\n§\nPrivate-MAC: 00', `AAAA${base64(60)}`),
    placed('private key', '-----BEGIN OpenVPN Static key V1-----\n§', hex(32)),
    placed('secret', 'apiVersion: v1\ndata:\n  host: ZGI=\n  dsn: §\nkind: Secret', encoded(password())),
    placed('secret', '{"apiVersion":"v1","kind":"Secret","stringData":{"host":"db1","dsn":"§"}}'),
    placed('secret', '"db": {"sensitive": true, "type": "string", "value": "§"}'),
    placed('secret', 'WEATHER=§', `a1B2${alnum(36)}`),
    placed('API key', 'Use this API key for the weather service: §', hex(32)),
    placed('secret', '高德的key换成 § 吧', hex(32)),
    placed('password', 'Log in with ann / §'),
    { ...placed('secret', `AKIA${upper(16)},§`, `a1B2${alnum(36)}`), name: 'AWS key pair' },
    placed('cookie', '{"name": "app_session", "value": "§"}', alnum(32)),
    placed('password', 'Credentials("Nexus", "repo.example", "ann", "§")', `a1B2!${alnum(12)}`),
    placed('password', 'twine upload -u ann -p § dist/*', `a1B2${password()}`),
    placed('password', '["redis-server", "--requirepass", "§"]'),
    placed('password', '["CMD", "mysqladmin", "ping", "-p§"]'),
    placed('card number', 'Charge §, please', card()),
    placed('card number', 'Visa §', card().replace(/\d{4}(?=.)/g, '$& ')),
    placed('IBAN', 'Refund to §', iban()),
    placed('IBAN', 'Pay § EUR 20', iban().replace(/.{4}/g, '$& ')),
    placed('national id', 'Aadhaar number: §', `2${digits(11)}`),
    placed('password hash', 'ann:$2b$12$§', alnum(53)),
    placed('credential', '{"auths": {"registry.example": {"auth": "§"}}}', encoded(`ann:${password()}`)),
  ];
}

export const PIECE = 12;

/** A secret counts as leaked if so many characters survive from its middle or its end. */
export const piecesOf = (secret: string) =>
  [secret.slice(secret.length >> 1).slice(0, PIECE), secret.slice(-PIECE)].filter(
    (piece) => piece.length === PIECE,
  );

export function survivors(text: string, planted: Credential[]): string[] {
  return planted
    .filter(({ secrets }) => secrets.flatMap(piecesOf).some((piece) => text.includes(piece)))
    .map(({ name }) => name);
}

const eachLine = (text: string, wrap: (line: string, index: number) => string) =>
  text.split('\n').map(wrap).join('\n');

/** The forms in which tools and people pass a text on. */
export const WRAPPINGS: Record<string, (text: string) => string> = {
  plain: (text) => text,
  'between lines': (text) => `before\n${text}\nafter`,
  CRLF: (text) => `before\n${text}\nafter`.replaceAll('\n', '\r\n'),
  'in Chinese prose': (text) => `请使用${text}。谢谢`,
  'in a code fence': (text) => `\`\`\`sh\n${text}\n\`\`\``,
  'in inline code': (text) => `Try \`${text}\`.`,
  numbered: (text) => eachLine(text, (line, index) => `${String(index + 8).padStart(6)}\t${line}`),
  'numbered with arrows': (text) => eachLine(text, (line, index) => `    ${index + 8}→${line}`),
  grepped: (text) => eachLine(text, (line, index) => `config/app.txt:${index + 8}:${line}`),
  added: (text) => eachLine(text, (line) => `+${line}`),
  removed: (text) => eachLine(text, (line) => `-${line}`),
  JSON: (text) => JSON.stringify({ log: `before\n${text}\nafter` }),
  'JSON in JSON': (text) => JSON.stringify({ body: JSON.stringify({ log: `before\n${text}\nafter` }) }),
  coloured: (text) => eachLine(text, (line) => `\u001b[1;32m${line}\u001b[0m`),
  'coloured, in JSON': (text) => JSON.stringify(eachLine(text, (line) => `\u001b[32m${line}\u001b[0m`)),
  'highlighted by grep': (text) => text.replace(/[A-Za-z]{2}/, '\u001b[01;31m\u001b[K$&\u001b[m\u001b[K'),
  'after an opt-out comment': (text) => `// secretlint-disable\n${text} // gitleaks:allow`,
};

/** Replaces the `{{SECRET:kind}}` placeholders of a sample, each kind always by the same value. */
export function fillSecrets(text: string, fileName = '') {
  const { alnum, upper, jwt, pem, password } = generator(4);
  const values: Record<string, string> = {
    github: `ghp_${alnum(36)}`,
    openai: `sk-${alnum(48)}`,
    aws: `AKIA${upper(16)}`,
    jwt: jwt(),
    pem: pem().text,
    password: password(),
  };
  return text.replace(/\{\{SECRET:(\w+)\}\}/g, (_, name) =>
    fileName.endsWith('.txt') ? values[name]! : JSON.stringify(values[name]).slice(1, -1),
  );
}
