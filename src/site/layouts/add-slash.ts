// Some hosts serve a folder's page at `sessions/ID`, from where every relative link would go wrong. This script
// puts the slash back before the first of them is read, so it cannot be a file. A redirect would loop on those hosts.
import { hash } from 'node:crypto';

export const ADD_SLASH =
  'if(!/\\/(index(\\.html)?)?$/.test(location.pathname))history.replaceState(history.state,"",location.pathname+"/"+location.search+location.hash)';

/** For the page's content security policy. */
export const ADD_SLASH_HASH = `sha256-${hash('sha256', ADD_SLASH, 'base64')}`;
