/** Runs in an empty page. It imitates the right sidebar of DSH 0.2, which cannot be installed, with no host behind it. */
export function imitateSidebarDsh() {
  const effects: (() => void)[] = [];
  const React = {
    useRef: (current: unknown) => ({ current }),
    useEffect: (effect: () => void) => effects.push(effect),
    createElement: (tag: string, { ref }: any) => (ref.current = document.createElement(tag)),
  };
  const seats = new Map<string, any>();
  function mount(seat: string, tag: string) {
    document.body
      .appendChild(document.createElement(tag))
      .append(seats.get(seat)({ sessionId: 'session-1' }));
    for (const effect of effects.splice(0)) effect();
  }
  const idOfKind = new Map<string, string>();
  const ctx: any = {
    slots: {
      inject: (_: string, fill: () => void) => fill(),
      register: ({ name, key }: any, component: unknown) =>
        seats.set(key ? `${name}:${key}` : name, component),
    },
    connection: { rpc: { call: () => Promise.reject(new Error('No host')) } },
    sidebarRightTabs: { register: ({ id, kind }: any) => idOfKind.set(kind, id) },
    sidebarRight: {
      openTab: (kind: string) => mount(`sidebar.right.pane.tab:${idOfKind.get(kind)}`, 'aside'),
    },
    inject: (_: string[], use: (scope: unknown) => void) => use(ctx),
    effect: (start: () => void) => start(),
  };
  (window as any).__ModuleLoader__ = {
    load({ factory }: any) {
      factory(() => React).apply(ctx);
      mount('conversation.session.header.actions', 'header');
    },
  };
}
