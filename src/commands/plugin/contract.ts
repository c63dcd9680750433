// Between the plugin, which runs in DSH, and its engine, which runs in a process of its own.
import type { Answer } from '../../archive/summaries/answer.ts';

export interface SessionListing {
  id: string;
  cwd?: string;
  isSubagent: boolean;
}

/** What the engine needs from DSH. Sessions go by DSH's own ids. */
export interface Harness {
  /** Newest first. */
  sessions(): Promise<SessionListing[]>;
  /** A log that holds the session as it is now, with its subagents' logs beside it. */
  logOf(id: string): Promise<{ path: string; cwd?: string }>;
  /** Rises with each event of the session or a subagent, except for streamed text. */
  revisionOf(id: string): Promise<number>;
  modelOf(id: string): Promise<string>;
  /** Asks the session's own model. */
  ask(id: string, instructions: string, material: string): Promise<Answer>;
}

export interface ToolDescription {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: object;
}

export interface Offer {
  tools: ToolDescription[];
  skill: { name: string; description: string; content: string };
}

/** A failure rejects, with a message for the user. */
export interface Engine {
  offer(): Promise<Offer>;
  /** `/book`, with what was typed after it. */
  command(session: string, typed: string): Promise<string>;
  tool(session: string, name: string, given: unknown): Promise<string>;
  /** One of the calls of `PanelApi`. */
  panel(method: string, args: unknown[]): Promise<unknown>;
}
