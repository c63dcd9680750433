// All of the Changes depth that a page loads at first.
import { offerChanges } from '../session/client/depth.ts';
import { CHANGED } from '../session/client/dom.ts';

export function startChanges(): void {
  const host = Object.assign(document.createElement('div'), { className: 'changes-depth' });
  document.querySelector('.journal-depth')!.before(host);
  let drawing: Promise<void> | undefined;
  const draw = async (): Promise<void> => {
    host.ariaBusy = 'true';
    try {
      await (await import('./draw.tsx')).drawChanges(host);
    } catch (error) {
      drawing = undefined;
      throw error;
    } finally {
      host.ariaBusy = null;
    }
  };
  offerChanges(() => (drawing ??= draw()));
  document.addEventListener(CHANGED, () => (drawing = undefined));
}
