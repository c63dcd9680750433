import { fetchSessionData, fetchTree, ownId } from '../session/client/data.ts';
import type { ReplayPage } from './replay.tsx';

export const loadFromSite: ReplayPage['loadData'] = async () => {
  const id = ownId();
  const [tree, { journal }] = await Promise.all([fetchTree(id), fetchSessionData(id)]);
  return { tree, journal };
};
