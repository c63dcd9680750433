// Programs that only start another program.
import { baseName } from './paths.ts';

interface Wrapper {
  /** Options whose value is the next word. */
  valued?: RegExp;
  /** Words between the options and the wrapped program, such as a container's name. */
  operands?: number;
}

const NODE_EXEC: Wrapper = { valued: /^(-p|--package|-w|--workspace)$/ };
const PYTHON_RUN: Wrapper = {
  valued: /^(-[np]|--(with|python|extra|group|project|directory|package|from|name|prefix|env-file))$/,
};
const CONTAINER: Wrapper = {
  valued: /^(-[evwup]|--(env|env-file|volume|workdir|user|name|network|entrypoint|platform|mount))$/,
  operands: 1,
};

const each = (names: string, wrapper: Wrapper): [string, Wrapper][] =>
  names.split(', ').map((name) => [name, wrapper]);

const WRAPPERS = new Map<string, Wrapper>([
  ...each('time, nohup, exec, stdbuf, xvfb-run, cross-env, nyc, c8, caffeinate, unbuffer, bundle exec', {}),
  ...each('env, sudo, nice, dotenv', { valued: /^-[unge]$/ }),
  ...each('timeout, gtimeout', { valued: /^-[sk]$/, operands: 1 }),
  ...each('npx, bunx, pnpx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, bun x', NODE_EXEC),
  ...each('uvx, uv run, poetry run, pipenv run, pdm run, hatch run, rye run, pixi run', PYTHON_RUN),
  ...each('conda run, mamba run, micromamba run, coverage run, mise exec', PYTHON_RUN),
  ...each('docker exec, docker run, podman exec, podman run', CONTAINER),
  ...each('docker compose exec, docker compose run, docker-compose exec, docker-compose run', CONTAINER),
]);

/** `./node_modules/.bin/jest`, `python3.12` and `gradlew.bat` as `jest`, `python` and `gradlew`. */
export const programName = (word: string): string =>
  baseName(word)
    .replace(/\.(exe|cmd|bat)$|(?<=\w)@[\w.^~-]+$/i, '')
    .replace(/^(python[\d.]*|py)$/, 'python');

const MOST_WRAPPERS = 8;

/** The words of the command that does the work. */
export function unwrap(words: string[]): string[] {
  let rest = words;
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const start = wrappedAt(rest);
    if (start <= 0 || start >= rest.length) break;
    rest = rest.slice(start);
  }
  return rest;
}

function wrappedAt(words: string[]): number {
  let name = programName(words[0] ?? '');
  if (name === 'python') {
    const first = words.findIndex((word, index) => index > 0 && !/^-[uBIOEsq]+$|^-[\dWX]\S+$/.test(word));
    return words[first] === '-m' ? first + 1 : 0;
  }
  for (let length = 1; length <= 3; name += ` ${words[length++]}`) {
    const wrapper = WRAPPERS.get(name);
    if (!wrapper) continue;
    let index = length;
    while (/^-|^\w+=/.test(words[index] ?? '')) index += wrapper.valued?.test(words[index] ?? '') ? 2 : 1;
    return index + (wrapper.operands ?? 0);
  }
  return 0;
}

/** The arguments that are neither options nor the values of the `valued` ones. */
export const operandsOf = (args: string[], valued?: RegExp): string[] =>
  args.filter((arg, index) => !arg.startsWith('-') && !valued?.test(args[index - 1] ?? ''));

/** The value of `-m x` or `--message=x`, given a pattern for the option's name. */
export function optionValue(args: string[], name: RegExp): string | undefined {
  const index = args.findIndex((arg) => name.test(arg.split('=', 1)[0] ?? ''));
  const option = args[index];
  return option?.includes('=') ? option.slice(option.indexOf('=') + 1) : option && args[index + 1];
}
