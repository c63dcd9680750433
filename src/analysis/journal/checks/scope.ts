// Which tests a run takes in, so that a narrow pass is never taken for the answer to a wider failure.
import { joinPath } from '../shell/paths.ts';
import type { Runner } from './runners.ts';

export interface Scope {
  /** Runs are comparable only within one suite. */
  suite: string;
  /** Options that pick some of the tests; empty for all of them. */
  filter: string;
  /** A folder, a file or a test in a file. */
  path: string;
}

const FILTER =
  /^(-[ktmgpewFRC]|-run|-skip|-pl|-Dtest|--(grep|filter|testNamePattern|testPathPatterns?|test-name-pattern|tests?|name|example|tag|only|package|bin|project|workspace|prefix|cwd|dir|ignore|deselect|exclude|skip|shard|spec|config))$/;
const FILTER_SWITCH =
  /^(-short|-o|--(lf|last-failed|onlyChanged|onlyFailures|only-failures|changed|lib|doc|failed))$/;
const VALUED =
  /^(-[nrjW]|-count|-timeout|--(reporters?|timeout|testTimeout|tb|maxWorkers|workers|jobs|maxfail|cov|cov-report|color|pool|import|require|loader|test-threads|format|features))$/;

/** Their tests are found by walking folders, so a run in a parent folder takes in those below. */
const WALKS_FOLDERS = /^(python|go( \w+)?|rspec|ruff \w+|mypy|pyright)$/;

export function scopesOf({ name, family, args }: Runner, folder: string): Scope[] {
  const filters: string[] = [];
  const targets: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? '';
    const [option = ''] = arg.split('=', 1);
    // For cargo, `--workspace` takes no value and widens the run.
    if (family === 'cargo' && option === '--workspace') continue;
    if (FILTER.test(option)) filters.push(option === arg ? `${arg}=${args[++index]}` : arg);
    else if (FILTER_SWITCH.test(arg)) filters.push(arg);
    else if (VALUED.test(arg)) index++;
    else if (!/^[-+]|^\d+$/.test(arg)) targets.push(arg);
  }
  const suite = WALKS_FOLDERS.test(family) ? family : `${family} ${folder}`;
  const filter = filters.sort().join(' ');
  return (targets.length > 0 ? targets : ['.']).map((target) => {
    const path = joinPath(folder, asPath(target, name));
    // Only `./...` makes Go descend.
    if (/^go\b/.test(family))
      return { suite, filter, path: path.endsWith('...') ? path.slice(0, -4) : `${path}/.` };
    return { suite, filter, path };
  });
}

function asPath(target: string, runner: string): string {
  const path = target.replace(/\.py\b/, '').replace(/::|:(?=\d+$)/g, '/');
  return runner === 'unittest' && path !== '.' && !path.includes('/') ? path.replaceAll('.', '/') : path;
}

export const scopeKey = ({ suite, filter, path }: Scope): string => `${suite}\0${filter}\0${path}`;

/** The keys of every scope that takes in this one, itself included. */
export function widerKeys({ suite, filter, path }: Scope): string[] {
  const paths = [path, ''];
  for (let end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1))
    paths.push(path.slice(0, end));
  return paths.flatMap((each) => [filter, ''].map((one) => scopeKey({ suite, filter: one, path: each })));
}
