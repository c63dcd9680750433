// Passwords and tokens in the commands, SQL and files of tools that have a way of their own to take one.
import type { CuedRule } from '../span.ts';
import { captured, isNoSamplePassword, isNoWord, passwordAfter } from './cued.ts';
import { isChosenPassword, isGeneratedKey, looksRandom } from './values.ts';

/** The rest of one command, up to an option. */
const OPTIONS = String.raw`(?:[^\n|;&]{0,200}? )?`;

const PASSWORD_OPTIONS: [commands: string[], option: string][] = [
  [['redis-cli'], '-a '],
  [['sqlcmd', 'unzip', 'mosquitto_pub', 'mosquitto_sub', 'ipmitool'], '-P ?'],
  [['ldapsearch', 'ldapadd', 'ldapmodify', 'ldapwhoami'], '-w '],
  [['lftp'], String.raw`-u [^\s,]{1,100},`],
  [['signtool'], '/p '],
  [['ssh-keygen'], '-[NP] '],
  [['openssl'], '-k '],
  [['smbclient'], String.raw`-U [^\s%]{1,100}%`],
  [['rabbitmqctl'], String.raw`(?:add_user|change_password) \S{1,100} `],
  [['mc alias set', 'mc config host add'], String.raw`https?://\S{1,200} \S{1,100} `],
  [['poetry config', 'composer config'], String.raw`http-basic\.\S{1,100} \S{1,100} `],
  [['nmcli'], 'password '],
  [['htpasswd'], String.raw`-[a-mo-zA-Z]{0,4}b[a-mo-zA-Z]{0,4} \S{1,200} \S{1,100} `],
];

export const COMMAND_RULES: CuedRule[] = [
  ...PASSWORD_OPTIONS.map(([commands, option]) =>
    passwordAfter(commands, new RegExp(`(?:${commands.join('|')}) ${OPTIONS}${option}`)),
  ),
  captured(
    'password',
    ['curl '],
    /curl (?:[^\n]|(?<=\\)\n){0,300}?(?<= )(?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])\\*["']?[^\s:"']{0,100}:([^\s"'\\`]{1,200})/,
    isNoSamplePassword,
  ),
  passwordAfter(
    ['mysql', 'mariadb'],
    /(?:mysql|mariadb)\w{0,8} (?:[^\n|;&]{0,200}? )?-p(?=\S)/,
    (value) => !/^[\d:]+:\d+$/.test(value),
  ),
  // .netrc, where the fields come in any order and any word can be the password.
  captured(
    'password',
    ['machine '],
    /machine [\w-]{1,63}\.[\w.:-]{1,200}(?:(?:\s|\\n){1,9}(?:login|account|port) [^\s\\]{1,100}){0,3}(?:\s|\\n){1,9}password ([^\s"'`\\]{1,200})/,
    isNoSamplePassword,
  ),
  passwordAfter(['zip '], /zip (?:-\w{1,4} ){0,4}-P /),
  passwordAfter(['7z a', '7z x', '7z e', 'rar a', 'rar x'], /\w+ \w (?:[^\n|;&]{0,200}? )?-h?p(?=\S)/),
  passwordAfter(
    ['http ', 'https '],
    /https? (?:[^\n|;&]{0,200}? )?(?:-a|--auth) [^\s:]{1,100}:/,
    isChosenPassword,
  ),
  passwordAfter(['auth '], /(?<=(?:^|>|\n|redis-cli) ?)AUTH (?:[a-z]{1,30} )?/, isChosenPassword),
  passwordAfter(['acl setuser'], /acl setuser [^\n>]{1,200} >/i),
  passwordAfter(['net user '], /net user \S{1,100} /, isChosenPassword),
  // A key in the place of the user's name.
  captured(
    'API key',
    ['curl '],
    /curl [^\n]{0,300}?(?<= )-u \\*["']?([\w-]{20,200}):[Xx]?(?=[\s"'\\])/,
    isGeneratedKey,
  ),
  passwordAfter(
    [' -p '],
    /(?<= (?:-u|--user(?:name)?) \S{1,100}) -p /,
    (value) => !value.includes(':') && isChosenPassword(value),
  ),
  // The command as a list, as in a container's health check.
  captured('password', ['mysql', 'mariadb'], /\w+\\*",[^\]]{0,200}?"-p([^\s"\\]{3,200})/, isNoSamplePassword),
  // Gradle.
  passwordAfter(['password '], /(?<=store|key|\n {2,40})password (?=\\*["'])/i, isNoSamplePassword),
  captured('secret', ['add-mask::'], /add-mask::([^\s"'`\\]{6,2000})/, isNoWord),
  passwordAfter(['sshpass'], /sshpass -p ?/),
  passwordAfter(
    ['login ', 'mongo'],
    /(?:login|mongo(?:sh|dump|restore)?) (?:[^\n|;&]{0,200}? )?-p /,
    (value) => !/^[\d:]+$/.test(value),
  ),
  passwordAfter([' pass:'], /(?<=-pass(?:in|out)?) pass:/),
  passwordAfter(['requirepass', 'masterauth', 'bindpw'], /\w+ /, isNoWord),
  passwordAfter(['identified '], /identified (?:with \w{1,40} )?by (?=\\*['"])/i),
  passwordAfter(['password '], /(?<=(?:with|encrypted|login|(?:user|role) \S{1,60}) )password (?=')/i),
  passwordAfter(['convertto-securestring'], /convertto-securestring (?:-string )?(?=\\*["'])/i),
  captured(
    'password',
    ['echo '],
    /echo (?:-n )?\\*["']?(?:\w{1,32}:)?([^\s"'\\|]{4,2000})\\*["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|gh secret set|[^\n|;&]{0,200}?--(?:password-stdin|with-token))/,
    isNoSamplePassword,
  ),
  captured(
    'password',
    ['sqlplus ', 'oracle:thin:'],
    /(?:sqlplus (?:-\w )?|oracle:thin:)\w{1,40}\/([^\s@"']{1,100})@/,
    isNoSamplePassword,
  ),
  captured(
    'cookie',
    ['curl '],
    /curl [^\n]{0,300}?(?<= )-b \\*["']?[\w.-]{1,80}=([^\s;"'\\]{12,2000})/,
    looksRandom,
  ),
  // WordPress's keys and salts hold any sign, and spaces.
  captured(
    'key',
    ['define('],
    /define\( ?'[A-Z_]{1,30}_(?:KEY|SALT)', {0,12}'([^'\n]{40,100})'/,
    looksRandom,
  ),
  // A line of .pgpass.
  captured(
    'password',
    [':5432:', ':5433:', ':6432:', ':6543:', ':25060:', ':*:*'],
    /:(?:\d+|\*):[A-Za-z*][\w-]{0,63}:[\w*.-]{1,63}:([^\s"'`\\]{1,200})/,
    isNoSamplePassword,
  ),
];
