import type { ToolCard } from '../../../model/card.ts';
import type { JsonObject } from '../json.ts';
import type { Jobs } from './shell.ts';

/** What a card is built from. */
export interface ToolUse {
  args: JsonObject;
  /** The result, and undefined if the call failed or has none. */
  text?: string;
  meta: JsonObject;
  jobs: Jobs;
  /** The working folder, once it is no longer the session's own. */
  cwd?: string;
}

/** A card, and the output if it is not the result as it stands. */
export interface Described {
  card: ToolCard;
  output?: string;
  truncated?: true;
}

/** Undefined when the arguments are not what the tool takes, which leaves a generic card. */
export type Describer = (use: ToolUse) => Described | undefined;
