// Paths that start like a home folder and are none: routes of a web application, and the names of agents.
import { matchAt } from '../span.ts';
import { wordSet } from './values.ts';

/** Pages and actions, which nobody is named after. */
const PAGES =
  wordSet(`about account activity add contact create dashboard delete details edit error explore feed
  index list login logout messages new notifications overview privacy profile register search settings signin
  signup timeline update`);
const BEFORE_ROUTE =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE|[rR]oute|[eE]ndpoint):? {1,8}|\b(?:href|to|action|route|url)[=:] ?\{?|(?:\.(?:get|post|put|patch|delete|route|goto)|\b(?:fetch|navigate|[rR]edirect|Route|\w+Mapping|router\.push))\()\\*["'`]?$/;
const AFTER_ROUTE = /\/(?:\{\w+\}|:\w+)(?![\w.])|[\w/-]{0,100}[`"']? (?:route|endpoint)/y;
/** A file's name, or a folder that starts with a dot. */
const FILE_AHEAD = /[\w/-]{0,200}\.\w/y;

/** The path from `start` to `end` ends in `name`. The text may be HTML, since the gate has to agree. */
export function isRoute(text: string, start: number, end: number, name: string): boolean {
  if (!/^\/(?:home|Users)\//.test(text.slice(start, end)) || matchAt(FILE_AHEAD, text, end)) return false;
  if (PAGES.has(name.toLowerCase()) || matchAt(AFTER_ROUTE, text, end)) return true;
  const lead = text.slice(Math.max(0, start - 300), start);
  return BEFORE_ROUTE.test(
    lead
      .replace(/<\/?span[^<>]*>/g, '')
      .replace(/&quot;|&#39;/g, '"')
      .slice(-40),
  );
}

const AGENT_NAME = /\/root(?:\/([a-z\d_]{1,64})(?:\/[a-z\d_]{1,64}){0,8})?(?![\w/-]|\.\w)/y;

/** Some agents call themselves `/root`, and their subagents `/root/find_callers`. */
export function isAgentName(text: string, start: number, cwd = ''): boolean {
  const match = matchAt(AGENT_NAME, text, start);
  if (!match || !/^\/root(?:\/|$)/.test(cwd)) return Boolean(match);
  // For one who works as root, most such paths are folders.
  return Boolean(match[1]?.includes('_')) && match[1] !== cwd.split('/')[2];
}
