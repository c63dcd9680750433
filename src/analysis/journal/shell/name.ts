import type { ToolCall } from '../../../model/step.ts';
import { type Invocation, mainInvocationOf } from './invocations.ts';
import { operandsOf } from './wrappers.ts';

const HAS_SUBCOMMANDS =
  /^(npm|pnpm|yarn|bun|deno|git|gh|glab|cargo|go|dotnet|docker|kubectl|helm|terraform|make|just|pip3?|uv|poetry|brew|apt(-get)?|mvnw?|gradlew?|mix|swift|flutter|dart|rake|rails|composer|playwright)$/;
const VALUED_BEFORE_SUBCOMMAND = /^(-[CcFwf]|--(prefix|filter|workspace|cwd|dir|git-dir)|workspace)$/;

/** `git -C x commit -m y` as `commit`, `y`. */
export const subcommandsOf = ({ args }: Invocation): string[] =>
  operandsOf(args, VALUED_BEFORE_SUBCOMMAND).filter((word) => word !== 'workspace');

/** A name under which like commands can be counted: `cd web && npm run -s lint -- src` is `npm run lint`. */
export function commandNameOf({ card }: ToolCall): string | undefined {
  if (card.kind !== 'shell') return undefined;
  const main = mainInvocationOf(card);
  if (!main) return undefined;
  if (!HAS_SUBCOMMANDS.test(main.program)) return main.program;
  const words = subcommandsOf(main);
  const nested =
    /^(gh|glab)$/.test(main.program) ||
    /^(npm|pnpm|yarn|bun) run$|^docker compose$/.test(`${main.program} ${words[0]}`);
  const name = words.slice(0, nested ? 2 : 1).filter((word) => /^[a-z][\w:-]{0,40}$/i.test(word));
  return [main.program, ...name].join(' ');
}
