import { startSiteSession } from '../../ui/session/client/site.ts';
import { listenForShare } from '../../ui/share/listen.ts';

startSiteSession();
listenForShare();
