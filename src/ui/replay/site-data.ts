import { fetchSessionData, fetchTree } from '../session/client/data.ts';
import type { ReplayPage } from './replay.tsx';

export const loadFromSite: ReplayPage['loadData'] = async () => {
  const id = document.querySelector<HTMLElement>('.transcript')!.dataset.session!;
  const [tree, { journal }] = await Promise.all([fetchTree(id), fetchSessionData(id)]);
  return { tree, journal };
};
