import { followIndexFiles } from '../../ui/frame/client/index-links.ts';
import { startFrame } from '../../ui/frame/client/start.ts';
import { listenForSearch } from '../../ui/search/listen.ts';

startFrame();
followIndexFiles();
listenForSearch();
