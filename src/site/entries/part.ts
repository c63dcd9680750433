// A part is a page for readers without scripts. With them, the session's own page shows the same place.
import { parseAnchor } from '../../model/anchor.ts';

const anchor = parseAnchor(location.hash.slice(1))
  ? location.hash.slice(1)
  : document.querySelector('.turn, .step[id]')?.id;
location.replace(`./${location.search}${anchor ? `#${anchor}` : ''}`);
