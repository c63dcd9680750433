// The parts of DSH's host that the plugin uses. What only some versions have is optional.
import type { Offer, ToolDescription } from '../../../src/commands/plugin/contract.ts';

type Dispose = () => unknown;

export interface SessionHeader {
  id: string;
  cwd?: string;
  origin?: string;
  parentSession?: string;
}

export interface Route {
  provider: string;
  model: string;
}

export interface LoadedSession {
  id: string;
  header: SessionHeader;
  requestHeader(): { config?: Route } | undefined;
}

export interface SessionEvent {
  type: string;
  data?: { header?: { config?: Route } };
}

interface Caller {
  agent: { session: LoadedSession };
}

interface CommandDefinition {
  name: string;
  description: string;
  input: { hint: string };
  handler(call: Caller & { rawInput: string }): Promise<{ kind: 'success' | 'error'; text: string }>;
}

interface ToolDefinition extends ToolDescription {
  output: { schema: object; render(args: unknown, value: string): { type: 'text'; text: string }[] };
  execute(args: unknown, call: Caller): Promise<string>;
}

export type ModelChunk =
  | { type: 'text-delta'; text: string }
  | { type: 'finish'; reason: { kind: string; failure?: { code?: string } } };

export interface Services {
  sessions: {
    get(id: string): LoadedSession | undefined;
    list(): LoadedSession[];
    flush(session: LoadedSession): Promise<unknown>;
  };
  sessionQuery: {
    listSessions(): Promise<{ header: SessionHeader }[]>;
    readSession(id: string): Promise<{ session: SessionHeader; events: SessionEvent[] }>;
  };
  sessionPersistence: {
    locate?(header: SessionHeader): { path: string } | undefined;
    stat?(id: string): Promise<{ location?: { path: string } } | undefined>;
  };
  llm: { stream(request: Route & Record<string, unknown>): AsyncIterable<ModelChunk> };
  commands: { register(command: CommandDefinition): Dispose };
  tools: { register(tool: ToolDefinition): Dispose };
  skills: { register(skill: Offer['skill'] & { source: 'runtime' }): Dispose };
  connection: {
    rpc: {
      handle(
        channel: string,
        handler: (endpoint: string, payload: unknown) => Promise<{ ok: true; value: unknown }>,
        options: { authority: 'loopback' },
      ): Dispose;
    };
  };
}

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined;
  /** Runs `use` once these services exist, which may be never. */
  inject<Name extends keyof Services>(
    names: Name[],
    use: (ctx: Context & Pick<Services, Name>) => void,
  ): void;
  effect(start: () => Dispose | undefined): void;
  on(name: 'session/event', listener: (session: LoadedSession, event: SessionEvent) => void): void;
}

export function service<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] {
  const found = ctx.get(name);
  if (!found) throw new Error(`This DSH profile has no ${name} service, which Sessionbook needs.`);
  return found;
}
