import { startSiteSession } from '../../ui/session/client/site.ts';

startSiteSession();
