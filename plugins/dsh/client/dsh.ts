// The parts of DSH's page that the plugin uses, and of the React that it supplies.
type Dispose = () => void;

export interface React {
  createElement(type: 'div', props: object): unknown;
  useRef<Value>(initial: Value): { current: Value };
  useEffect(effect: () => Dispose | void, changes?: unknown[]): void;
}

export interface SessionState {
  running: boolean;
  /** The rows that the chat has loaded, by key. */
  chat?: { nodes?: { get(key: string): unknown } };
}

export interface SlotProps {
  sessionId: string;
  useSession?<Value>(pick: (state: SessionState) => Value): Value;
}

export type SlotComponent = (props: SlotProps) => unknown;

export interface Seat {
  name: string;
  id?: string;
  key?: string;
  order?: number;
  label?(): string;
}

/** From DSH 0.2. */
interface Sidebar {
  sidebarRightTabs: { register(tab: { id: string; kind: string; title(): string }): Dispose };
  sidebarRight: { openTab(kind: string): void };
}

export interface PageContext {
  slots: {
    /** Does nothing where the slot does not exist. */
    inject(slot: string, fill: () => Dispose): void;
    register(seat: Seat, component: SlotComponent): Dispose;
  };
  connection: {
    rpc: {
      call(
        channel: string,
        endpoint: string,
        payload: unknown,
      ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>;
    };
  };
  inject(names: (keyof Sidebar)[], use: (ctx: PageContext & Sidebar) => void): void;
  effect(start: () => Dispose): void;
}

declare global {
  interface Window {
    __ModuleLoader__: {
      load(module: {
        id: string;
        factory(require: (name: 'react') => React): { inject: string[]; apply(ctx: PageContext): void };
      }): void;
    };
  }
}
