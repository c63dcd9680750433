import { operandsOf } from './wrappers.ts';

const HAS_SUBCOMMANDS =
  /^(npm|pnpm|yarn|bun|deno|git|gh|glab|cargo|go|dotnet|docker|kubectl|helm|terraform|make|just|pip3?|uv|poetry|brew|apt(-get)?|mvnw?|gradlew?|mix|swift|flutter|dart|rake|rails|composer|playwright)$/;
const VALUED_BEFORE_SUBCOMMAND = /^(-[CcFwf]|--(prefix|filter|workspace|cwd|dir|git-dir)|workspace)$/;

/** `git -C x commit -m y` as `commit`, `y`. */
export const subcommandsOf = ({ args }: { args: string[] }): string[] =>
  operandsOf(args, VALUED_BEFORE_SUBCOMMAND).filter((word) => word !== 'workspace' && !word.startsWith('+'));

/** A name under which like commands can be counted: `npm run -s lint -- src` is `npm run lint`. */
export function commandName(program: string, args: string[]): string {
  if (program === 'node' && args.includes('--test')) return 'node --test';
  if (!HAS_SUBCOMMANDS.test(program)) return program;
  const words = subcommandsOf({ args });
  const nested =
    /^(gh|glab)$/.test(program) ||
    /^(npm|pnpm|yarn|bun) run$|^docker compose$/.test(`${program} ${words[0]}`);
  const name = words.slice(0, nested ? 2 : 1).filter((word) => /^[a-z][\w:-]{0,40}$/i.test(word));
  return [program, ...name].join(' ');
}
