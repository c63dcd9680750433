// The script of a single-file export. Everything it needs is in the page.
import { startEmbedded } from './embedded.ts';
import { DATA_ID } from './kit.ts';
import type { ReplayData } from './write.tsx';
import { startFrame } from '../frame/client/start.ts';
import { offerReplay } from '../replay/offer.ts';
import { startSession } from '../session/client/start.ts';

const data = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '') as ReplayData;

startEmbedded();
startFrame();
void startSession();
// In the reasoning view, what is usually folded away is all there is to read.
for (const fold of document.querySelectorAll<HTMLDetailsElement>('[data-unfolded] .transcript details'))
  fold.open = true;
offerReplay({ pauseCeiling: data.pauseCeiling, loadData: async () => data });
