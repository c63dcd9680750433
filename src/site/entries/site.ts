import { startFrame } from '../../ui/frame/client/start.ts';
import { listenForSearch } from '../../ui/search/listen.ts';
import { listenForShare } from '../../ui/share/listen.ts';

startFrame();
listenForSearch();
listenForShare();
