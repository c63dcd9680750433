import { startFrame } from '../../ui/frame/client/start.ts';
import { listenForSearch } from '../../ui/search/listen.ts';

startFrame();
listenForSearch();
