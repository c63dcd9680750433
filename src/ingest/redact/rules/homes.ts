// Home folders become `~`, in every spelling that systems, shells and agents give them.
import { escapeRegExp } from '../../../model/regexp.ts';
import { type CuedRule, ESCAPE, type Finder, matchAt, type Span } from '../span.ts';
import { isRoute } from './not-homes.ts';

export const HOME_PATH = 'home path';
export const USER_NAME = 'user name';

/** Folders beside the homes that belong to nobody. */
export const SHARED_FOLDERS = ['Shared', 'Public', 'Default', 'linuxbrew'];

const SLASH = String.raw`(?:\\{0,4}/|\\{1,8}|%2[Ff]|%5[Cc])`;
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]{0,63}(?:[.@'~][\p{L}\p{N}_-]{1,63}){0,4}`;
/** Prose in Chinese goes on without a space, so an ASCII name ends where ASCII does. */
const ASCII_NAME = String.raw`[A-Za-z_][\w-]{0,63}(?:[.@~][\w-]{1,63}){0,4}`;
const FULL_NAME = String.raw`${NAME}(?: \p{Lu}[\p{L}.'-]{0,30}){1,2}|${NAME}%20[\w%]{1,40}`;
const STRESSED_NAME = String.raw`\*\*[^\s*/\\]{1,64}\*\*|\*\w[\w.-]{0,63}\*(?=[/\\])`;
const USER = `(?:${FULL_NAME}|${NAME})(?=${SLASH})|${STRESSED_NAME}|${ASCII_NAME}|${NAME}|\\d{4,20}(?=\\\\)`;

const DRIVE = String.raw`(?:${SLASH}|\\\\\?\\)?[A-Za-z](?::|%3[Aa])`;
const MOUNTS = [
  DRIVE,
  `(?:${SLASH}(?:mnt|cygdrive|host_mnt))?${SLASH}[a-z](?=${SLASH}Users)`,
  `${SLASH}(?:var|usr|export|mnt|data|nfs|host|System${SLASH}Volumes${SLASH}Data)(?=${SLASH}(?:home|Users))`,
  String.raw`${SLASH}Volumes${SLASH}[\w ]{1,40}(?=${SLASH}Users)`,
  String.raw`${SLASH}{1,2}wsl(?:\$|\.localhost)${SLASH}[\w.-]{1,40}`,
];
/** Where an absolute path can start: not after a name, a glob or a variable, unless that is a flag or URL scheme. */
const PATH_START = [
  String.raw`(?<![\w.~)}\]*/\\#@$%-])`,
  `(?<=${ESCAPE})`,
  String.raw`(?<=(?:^|[\s"'=,]|\\n)(?:-[A-Za-z]?|-isystem|#|@(?=/Users)|#!|//|\.\.\.|\./)|(?:-\w |=)@)`,
  // Emphasis, where a glob would have no closing star.
  String.raw`(?<=\*)(?=[^\s*]{1,300}[^\s*/]\*)|(?<=[\w:]\*\*|(?:^|\s)_{1,2})`,
  String.raw`(?<=(?:file|sqlite|unix):${SLASH}{2,3}|file:${SLASH}|://file|/@fs|(?:---|\+\+\+|--git) [ab])`,
].join('|');
const LEAD = `(?<=(?:${PATH_START})((?:${MOUNTS.join('|')})?${SLASH}))`;

const HOME = new RegExp(`${LEAD}(?:home|Users|Documents and Settings)${SLASH}(${USER})`, 'uy');
const WINDOWS_HOME = new RegExp(
  `(?<=(?:${PATH_START})((?:${DRIVE}|/mnt/[a-z])${SLASH}))users${SLASH}(${USER})`,
  'uy',
);
const ROOT_HOME = new RegExp(String.raw`(?<=(?:${PATH_START})(\\{0,4}/|%2[Ff]))root(?![\w>-]|\.\w)`, 'y');
/** Agents name a project's folder after its path: `-Users-ann-shop`, `C--Users-ann-shop`, `--home-ann-shop--`. */
const SLUG = new RegExp(
  String.raw`(?<=(?:(?<![\w-])|(?<=${ESCAPE}))((?:[A-Za-z]-|--?mnt-[a-z]|-)?-))(?:home|Users)-([A-Za-z]\w{0,63})`,
  'y',
);
/** `-home-x` is also a flag, a removed line or the end of a class name, so it needs more around it. */
const HOME_SLUG =
  /(?<=[/\\]-{1,2})|(?<=--)[\w-]{1,200}--(?![\w-])|(?<=["'`]-)[\w-]{1,200}\\*["'`]|(?<=(?<!-)-)home-\w{1,64}-[\w-]{1,200}(?:$|[\s/]|\\n)/y;

/** By the first letter of the cue. */
const PATTERNS: Record<string, RegExp> = { h: HOME, U: HOME, D: HOME, u: WINDOWS_HOME, r: ROOT_HOME };

export const homeSpan = (text: string, start: number, end: number): Span => ({
  start,
  end,
  kind: HOME_PATH,
  value: text.slice(start, end),
  replacement: '~',
});

export const homeRule: CuedRule = {
  cues: ['home', 'users', 'root', 'documents and settings'],
  kinds: [HOME_PATH, USER_NAME],
  find(text, at, spans) {
    const before = text[at - 1] ?? ' ';
    if (before === '-') {
      const slug = matchAt(SLUG, text, at);
      if (slug && !SHARED_FOLDERS.includes(slug[2]!) && (text[at] === 'U' || matchAt(HOME_SLUG, text, at)))
        spans.push(homeSpan(text, at - slug[1]!.length, at + slug[0].length));
    } else if ('/\\FfCc'.includes(before)) {
      const pattern = PATTERNS[text[at]!];
      const match = pattern && matchAt(pattern, text, at);
      if (!match) return undefined;
      const [start, end, user = ''] = [at - match[1]!.length, at + match[0].length, match[2]];
      if (!SHARED_FOLDERS.includes(user) && !isRoute(text, start, end, user))
        spans.push(homeSpan(text, start, end));
    }
    return undefined;
  },
};

/** The owner of the home that a working folder lies in. */
export function userOf(cwd: string): string | undefined {
  const user =
    /(?:^|^[A-Z]:|^\/mnt\/[a-z]|^\/(?:var|usr|export))[/\\](?:home|Users)[/\\]([^/\\]{1,64})/i.exec(cwd)?.[1];
  return user && !SHARED_FOLDERS.includes(user) ? user : undefined;
}

/** Places where a name stands for its user: `ls -l`, `id`, a prompt, the environment. */
const OWNER = String.raw`(?<=[-dl][-rwxsStT]{9}[.+@]? {1,8}\d{1,8} {1,8}(?:\S{1,32} {1,16})?|\b(?:USER|USERNAME|LOGNAME)=|[ug]id=\d{1,9}\(|groups=\d{1,9}\()`;
const PROMPT = String.raw`(?=@[\w.-]{1,64}(?::[~/]| [~\w-]{1,40} ?[%\]$]))`;

/** Knowing a user's name, their home is recognised after any prefix, and their name in a listing. */
export function userFinder(user: string): Finder {
  const [firstPart = user] = user.split(/[^\p{L}\p{N}]/u).filter(Boolean);
  const name = escapeRegExp(user).replace(/\\\.|[ _@']/g, (sign) => `(?:${sign}|-|%20|\\\\ )`);
  const pattern = new RegExp(
    String.raw`(?<=(?:${SLASH}|-)((?:home|[Uu]sers)(?:${SLASH}|-)))${name}(?![A-Za-z0-9])|(?:${OWNER}${name}(?![\w-])|(?<![\w.-])${name}${PROMPT})`,
    'y',
  );
  const lead = user.indexOf(firstPart);
  return (text, spans) => {
    for (let at = text.indexOf(firstPart); at >= 0; at = text.indexOf(firstPart, at + 1)) {
      const match = matchAt(pattern, text, at - lead);
      if (!match) continue;
      const [start, end] = [match.index - (match[1]?.length ?? 0), match.index + match[0].length];
      if (!match[1]) spans.push({ start, end, kind: USER_NAME, value: user });
      else if (text[start - 1] === '-') spans.push(homeSpan(text, start - 1, end));
      else if (match[1][0] !== 'u')
        spans.push({ ...homeSpan(text, start, end), value: text.slice(start - 1, end) });
    }
  };
}

/** This machine's home, where it lies in no usual place. One such as `/app` names nobody, and is left. */
export function ownHomeFinders(home: string): Finder[] {
  const parts = home.split(/[/\\]/).filter(Boolean);
  const drive = /^[A-Za-z]:$/.test(parts[0] ?? '') ? parts.shift() : undefined;
  if (parts.length < 2 || (parts.length === 2 && userOf(home)) || parts.includes('~')) return [];
  const path = `${drive ? DRIVE : ''}${SLASH}${parts.map(escapeRegExp).join(SLASH)}`;
  const slug = `${drive ? '[A-Za-z]-' : ''}-${parts.join('-').replace(/[^A-Za-z\d]/g, '[^/]')}`;
  const pattern = new RegExp(
    String.raw`(?<=(?:${PATH_START})(${path}))(?![\w-]|\.\w)|(?<=(?<!\w)(${slug}))(?![A-Za-z\d])`,
    'y',
  );
  // The one stretch that every spelling ends in.
  const tail = /[A-Za-z\d]+$|.$/.exec(parts.at(-1)!)![0];
  const find: Finder = (text, spans) => {
    for (let at = text.indexOf(tail); at >= 0; at = text.indexOf(tail, at + 1)) {
      const match = matchAt(pattern, text, at + tail.length);
      if (match) spans.push(homeSpan(text, match.index - (match[1] ?? match[2]!).length, match.index));
    }
  };
  return [find];
}
