// Is compiled together with a team's components, so that they and their hooks share one Preact.
import { type FunctionComponent, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { setTeamComponents } from './registry.ts';

export type RenderPart = (part: string, props: object) => string | undefined;

export function rendererOf(parts: [part: string, component: FunctionComponent][]): RenderPart {
  const components = new Map(parts);
  return (part, props) => {
    if (!components.has(part)) return undefined;
    const component = components.get(part);
    if (typeof component !== 'function' || component.constructor.name === 'AsyncFunction')
      throw new Error('Its default export must be a function that returns JSX, and not an async one.');
    return renderToString(h(component, props));
  };
}

/** The build tried every component. One that still fails in a browser gives way to the built-in part. */
export function startInBrowser(render: RenderPart): void {
  setTeamComponents({
    draw(part, props) {
      try {
        return render(part, props);
      } catch (error) {
        console.error(`components.${part} failed:`, error);
        return undefined;
      }
    },
  });
}
