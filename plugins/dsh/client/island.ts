// Puts Preact components into DSH's React page. A shadow root keeps each side's styles from the other.
import { Fragment, h, render, type ComponentChild } from 'preact';
import type { React, SlotComponent, SlotProps } from './dsh.ts';

/** The compiled src/ui/plugin/plugin.css. */
declare const PLUGIN_CSS: string;

const styles = new CSSStyleSheet();
styles.replaceSync(PLUGIN_CSS);

function rootOf(host: HTMLElement): ShadowRoot {
  return (
    host.shadowRoot ?? Object.assign(host.attachShadow({ mode: 'open' }), { adoptedStyleSheets: [styles] })
  );
}

/** `useView` may use DSH's hooks. What it returns is drawn again when DSH's language changes. */
export function island(React: React, useView: (props: SlotProps) => () => ComponentChild): SlotComponent {
  return (props) => {
    const host = React.useRef<HTMLElement | null>(null);
    const view = useView(props);
    React.useEffect(() => {
      const root = rootOf(host.current!);
      // The key drops one session's state when another is shown.
      const draw = (): void => render(h(Fragment, { key: props.sessionId }, view()), root);
      draw();
      const language = new MutationObserver(draw);
      language.observe(document.documentElement, { attributeFilter: ['lang'] });
      return () => language.disconnect();
    });
    React.useEffect(() => {
      const root = rootOf(host.current!);
      return () => render(null, root);
    }, []);
    return React.createElement('div', { ref: host });
  };
}
