// Files that an agent writes for itself. Others outside the project, such as a sibling repository's, are real work.
import { isAbsolute } from './shell/paths.ts';

const TEMPORARY = /^(\/private)?\/(tmp|var\/tmp|var\/folders)\/|\/AppData\/Local\/Temp\//i;
/** Plans, todo lists and memory, but not the settings, skills and commands that a user asks for. */
const AGENT_STATE =
  /\/\.(claude|codex|dsh|gemini|copilot)\/(plans|todos|tasks|projects|memories|sessions|session-state|tmp)\//;

/** `path` is relative if it lies in `root`. Where the project itself is temporary, so are its neighbours. */
export const isScratch = (path: string, root: string = ''): boolean =>
  isAbsolute(path) &&
  (AGENT_STATE.test(path) || (TEMPORARY.test(path) && !TEMPORARY.test(`${root.replaceAll('\\', '/')}/`)));
