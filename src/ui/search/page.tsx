import { render } from 'preact';
import { Finder } from './Finder.tsx';

export function startSearchPage(): void {
  render(<Finder parameter="q" />, document.getElementById('finder') as HTMLElement);
}
